import type { Batch } from "./batch";
import type { Bytes } from "./bytes";
import type { Content } from "./content";
import type { Plan } from "./plan";

/** A part of a file that can be read on a core of its own. It crosses threads, so it is plain data. */
export interface Part<Detail = unknown> {
  /** Which stretch of rows it holds, from 0. Parts of one batch hold different columns of the same rows. */
  batch: number;
  /** One stretch of text, or a column's stretches from all over the file. */
  pieces: Bytes[];
  /** About as many bytes of text as would take as long to read. With 0 it stays in its thread, and may share its buffer. */
  cost: number;
  detail: Detail;
}

export interface Task<Detail = unknown> extends Part<Detail> {
  plan: Plan;
}

/** Cuts a file of one format into parts, and reads each. */
export interface Decoder<Detail = unknown> {
  cut(content: Content, plan: Plan): AsyncIterable<Part<Detail>>;
  read(task: Task<Detail>): Batch | Promise<Batch>;
  /** Whether another plan would cut the file alike, given its first part's detail. Left out where that always holds. */
  cutsAlike?(detail: Detail, earlier: Plan, plan: Plan): boolean;
}
