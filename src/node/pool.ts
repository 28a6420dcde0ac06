import { availableParallelism } from "node:os";
import { Worker as NodeWorker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Pool } from "../formats/jobs";
import { createPool } from "../worker/job-pool";
import { IS_DENO } from "./runtime";

export interface ThreadPool extends Pool {
  stop(): void;
}

/** A thread per core. */
export function startPool(): ThreadPool {
  const script = new URL("./thread.js", import.meta.url);
  const threads: (Worker | NodeWorker)[] = [];
  const kept = <Thread extends Worker | NodeWorker>(thread: Thread): Thread => {
    threads.push(thread);
    return thread;
  };
  const pool = createPool(availableParallelism(), () =>
    // Deno's copy of Node's threads looks at each item of an array that it passes on.
    // In Node, flags of the caller's process, such as --import, would run its code in each thread.
    IS_DENO
      ? kept(new Worker(script, { type: "module" }))
      : nodeEndpoint(kept(new NodeWorker(script, { execArgv: [] }))),
  );
  const stop = (): void => {
    for (const thread of threads) void thread.terminate();
  };
  return { ...pool, stop };
}
