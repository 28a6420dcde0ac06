import type { Batch } from "./batch";
import type { Column } from "./column";
import type { Task } from "./decoder";
import { decoderOf, type Format } from "./readers";
import { type Problem, Refusal } from "./refusal";

export interface Job extends Task {
  format: Format;
}

/** A thrown refusal would not survive the way back from another thread. */
export type JobResult = Batch | { refused: Problem[] };

/** Runs jobs on other cores. */
export interface Pool {
  size: number;
  run(job: Job): Promise<JobResult>;
}

export async function runJob(job: Job): Promise<JobResult> {
  try {
    return await (await decoderOf(job.format)).read(job);
  } catch (error) {
    if (error instanceof Refusal) return { refused: error.problems };
    throw error;
  }
}

function buffersOf({ numbers, text, lists }: Column): ArrayBufferLike[] {
  const own = [numbers, text?.edges, text?.values, lists?.lengths].flatMap((array) => array?.buffer ?? []);
  return lists ? [...own, ...buffersOf(lists.items)] : own;
}

/** What can be moved between threads rather than copied. */
export const transferablesOf = (result: JobResult): ArrayBuffer[] =>
  ("columns" in result ? [...result.columns.values()].flatMap(buffersOf) : []) as ArrayBuffer[];
