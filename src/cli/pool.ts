import { availableParallelism } from "node:os";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Pool } from "../formats/jobs";
import { createPool, serveJobsOn } from "../worker/job-pool";

export function serveJobs(): void {
  serveJobsOn(nodeEndpoint(parentPort as MessagePort));
}

export interface ThreadPool extends Pool {
  stop(): void;
}

/** A thread per core. */
export function startPool(): ThreadPool {
  const threads: Worker[] = [];
  const pool = createPool(availableParallelism(), () => {
    const thread = new Worker(process.argv[1]);
    threads.push(thread);
    return nodeEndpoint(thread);
  });
  const stop = (): void => {
    for (const thread of threads) void thread.terminate();
  };
  return { ...pool, stop };
}
