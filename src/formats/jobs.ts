import type { Column } from "./column";
import { readCsv } from "./csv";
import type { Dialect } from "./csv-dialect";
import { readJson } from "./json";
import type { ParquetSlice } from "./parquet";
import type { Piece } from "./piece";
import type { Plan } from "./plan";
import { type Problem, Refusal } from "./refusal";

export type Job = { plan: Plan; bytes: Uint8Array<ArrayBuffer> } & (
  | { format: "csv"; dialect: Dialect; isFirst: boolean }
  | { format: "json"; byLine: boolean }
  | ({ format: "parquet" } & ParquetSlice)
);

/** A thrown refusal would not survive the way back from another thread. */
export type JobResult = Piece | { refused: Problem[] };

/** Runs jobs on other cores. */
export interface Pool {
  size: number;
  run(job: Job): Promise<JobResult>;
}

/** About as many bytes of text as would take as long: a few bytes of Parquet can be a million rows. */
export const costOf = (job: Job): number =>
  job.bytes.length + (job.format === "parquet" ? 4 * Number(job.metadata.num_rows) : 0);

export async function runJob(job: Job): Promise<JobResult> {
  try {
    if (job.format === "csv") return readCsv(job.bytes, job.dialect, job.isFirst, job.plan);
    if (job.format === "json") return readJson(job.bytes, job.byLine, job.plan);
    return await (await import("./parquet")).readParquet(job, job.plan);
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
