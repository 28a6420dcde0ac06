import { availableParallelism } from "node:os";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Pool } from "../formats/jobs";
import { createPool, serveJobsOn } from "../worker/job-pool";

export function serveJobs(): void {
  serveJobsOn(nodeEndpoint(parentPort as MessagePort));
}

/** Runs `work` with a thread per core, which start at once and end with it. */
export async function withPool<T>(work: (pool: Pool) => Promise<T>): Promise<T> {
  const threads: Worker[] = [];
  const pool = createPool(availableParallelism(), () => {
    const thread = new Worker(process.argv[1]);
    threads.push(thread);
    return nodeEndpoint(thread);
  });
  try {
    return await work(pool);
  } finally {
    for (const thread of threads) void thread.terminate();
  }
}
