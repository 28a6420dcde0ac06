import { type Endpoint, expose, transfer, wrap } from "comlink";
import { type Job, type JobResult, type Pool, runJob, transferablesOf } from "../formats/jobs";

/** More helpers than this only wait for the one thread that cuts the text. */
const MOST_HELPERS = 8;

interface Helper {
  ready(): void;
  run(job: Job): Promise<JobResult>;
}

export interface HelperPool extends Pool {
  /** Resolves once every helper has started. */
  ready: Promise<unknown>;
}

export function serveJobsOn(endpoint?: Endpoint): void {
  const helper: Helper = {
    ready() {},
    async run(job) {
      const result = await runJob(job);
      return transfer(result, transferablesOf(result));
    },
  };
  expose(helper, endpoint);
}

/** Starts a helper per core, and hands each job to the one with the least work before it. */
export function createPool(cores: number, startHelper: () => Endpoint): HelperPool {
  const size = Math.max(1, Math.min(cores, MOST_HELPERS));
  const helpers = Array.from({ length: size }, () => wrap<Helper>(startHelper()));
  const waiting = helpers.map(() => 0);
  return {
    size,
    ready: Promise.all(helpers.map((helper) => helper.ready())),
    async run(job) {
      const index = waiting.indexOf(Math.min(...waiting));
      waiting[index] += job.cost;
      try {
        return await helpers[index].run(transfer(job, [...new Set(job.pieces.map(({ buffer }) => buffer))]));
      } finally {
        waiting[index] -= job.cost;
      }
    },
  };
}
