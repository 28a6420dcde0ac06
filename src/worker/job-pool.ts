import { type Endpoint, expose, transfer, wrap } from "comlink";
import { costOf, type Job, type JobResult, type Pool, runJob, transferablesOf } from "../formats/jobs";

/** More helpers than this only wait for the one thread that cuts the text. */
const MOST_HELPERS = 8;

type Helper = (job: Job) => Promise<JobResult>;

export function serveJobsOn(endpoint?: Endpoint): void {
  const helper: Helper = async (job) => {
    const result = await runJob(job);
    return transfer(result, transferablesOf(result));
  };
  expose(helper, endpoint);
}

/** Starts a helper per core, and hands each job to the one with the least work before it. */
export function createPool(cores: number, startHelper: () => Endpoint): Pool {
  const size = Math.max(1, Math.min(cores, MOST_HELPERS));
  const helpers = Array.from({ length: size }, () => wrap<Helper>(startHelper()));
  const waiting = helpers.map(() => 0);
  return {
    size,
    async run(job) {
      const index = waiting.indexOf(Math.min(...waiting));
      const weight = costOf(job);
      waiting[index] += weight;
      try {
        return await helpers[index](transfer(job, [job.bytes.buffer]));
      } finally {
        waiting[index] -= weight;
      }
    },
  };
}
