import { sum } from "../basics/arrays";
import { type Batch, MOST_PROBLEMS, sideBySide } from "./batch";
import { type Column, emptyColumn } from "./column";
import { Content } from "./content";
import { ExpansionMeter } from "./expansion";
import { kindOf } from "./file-kinds";
import { type Job, type Pool, runJob } from "./jobs";
import { LazyBlob } from "./lazy-blob";
import { checkLimit } from "./limits";
import { isBoolean, parseNumber } from "./numbers";
import { holdUnder, type Plan } from "./plan";
import { takeAhead } from "./read-ahead";
import { decoderOf, READERS, type Reader, readerOf } from "./readers";
import { Refusal } from "./refusal";
import type { SourceFile } from "./source-file";
import { impostorIn, refusalOf, refuseImpostor, TELLING_BYTES } from "./unreadable";

export interface ReadFile extends SourceFile {
  reader: Reader;
  names: string[];
  /** The columns that hold numbers, in whatever mode they were read. */
  numeric: string[];
  rows: number;
  batches: Batch[];
  /** Whether a reading under another plan would find the same rows and columns. */
  hasSameShape(plan: Plan): boolean;
}

export interface ReadOptions {
  pool?: Pool;
  /** About how much text makes a batch. */
  chunkBytes?: number;
  onRead?(bytes: number): void;
}

/** Below this cost, sending a job to another thread takes longer than doing it. */
const SMALL_JOB = 2 ** 15;

/** The reader that the file's ending names, unless the content is plainly another's; with no known ending, by content. */
async function findReader(path: string, content: Content): Promise<Reader | undefined> {
  const kind = kindOf(path);
  const stated = READERS.find(({ format }) => format === kind);
  const others = stated ? (stated.mistakenFor ? [readerOf(stated.mistakenFor)] : []) : READERS;
  for (const reader of others) if (await reader.recognises(content)) return reader;
  return stated;
}

function refuseUnknown(isEmpty: boolean): never {
  const names = READERS.map(({ name }) => name).toReversed();
  throw new Refusal({
    message: isEmpty ? "It is empty." : "Neither its ending nor its first bytes tell its format.",
    remedy: `Give it the ending of its format (${names.join(", ")}), or leave it out.`,
  });
}

/** So much of a file is enough to find its header. */
const HEAD_BYTES = 2 ** 16;

/** A file's column names, from its first rows, if it is delimited text or JSON Lines whatever its ending; else null. */
export async function headerOf({ blob }: SourceFile, plan: Plan): Promise<string[] | null> {
  try {
    const content = new Content(blob, { meter: new ExpansionMeter(), chunkBytes: HEAD_BYTES });
    const reader = impostorIn(await content.head(TELLING_BYTES)) ? undefined : await findReader("", content);
    if (reader?.unit !== "line") return null;
    const decoder = await decoderOf(reader.format);
    for await (const part of decoder.cut(content, plan))
      return [...(await decoder.read({ ...part, plan })).columns.keys()];
    return null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

const valuesIn = ({ numbers, lists, readAs }: Column): number =>
  readAs === "spare" ? 0 : (numbers?.length ?? 0) + (lists ? valuesIn(lists.items) : 0);

const valuesOf = ({ columns }: Batch): number =>
  [...columns.values()].reduce((sum, column) => sum + valuesIn(column), 0);

function holdsNumbers({ numbers, text, lists, givenUp }: Column = emptyColumn()): boolean {
  const isNumber = (word: string): boolean => isBoolean(word) || !Number.isNaN(parseNumber(word, false));
  return Boolean(numbers || lists || givenUp || text?.words.some(isNumber));
}

/** So much of a file is a fair sample of the rest. Rows may grow longer further on, hence the margin. */
const SAMPLE_BYTES = 2 ** 25;
const MARGIN = 1.5;

/** Refuses a file that is on course for well past a limit. Reading up to the limit takes over 20 seconds and 1 GB. */
function checkCourse(seen: Record<"bytes" | "rows" | "values", number>, shareRead: number): void {
  const scale = seen.bytes > SAMPLE_BYTES && shareRead > 0 ? Math.max(1, 1 / shareRead / MARGIN) : 1;
  for (const limit of ["bytes", "rows", "values"] as const) checkLimit(limit, seen[limit] * scale);
}

function refuseProblems(batches: Batch[]): void {
  let before = 0;
  const problems = batches.flatMap(({ problems, places }) => {
    before += places;
    return problems.map(({ at, ...problem }) => ({ ...problem, place: `line ${before - places + at + 1}` }));
  });
  const count = batches.reduce((sum, batch) => sum + batch.problemCount, 0);
  if (count > 0) throw new Refusal(problems, Math.min(count, MOST_PROBLEMS));
}

/** Reads a run's files, part by part on all cores, and holds their sum to the limits. */
export class FileReading {
  private readonly running = new Set<Promise<unknown>>();
  private readonly meter = new ExpansionMeter();
  private readonly total = { bytes: 0, rows: 0, values: 0 };

  constructor(private readonly options: ReadOptions) {}

  async read({ path, blob }: SourceFile, plan: Plan): Promise<ReadFile> {
    let reader: Reader | undefined;
    try {
      const content = await this.contentOf(blob);
      const head = await content.head(TELLING_BYTES);
      refuseImpostor(head);
      reader = (await findReader(path, content)) ?? refuseUnknown(head.length === 0);
      return { path, blob, reader, ...(await this.decode(content, reader, plan)) };
    } catch (error) {
      throw refusalOf(error, path, reader?.throwsIfDamaged && reader.name);
    }
  }

  private async contentOf(blob: Blob): Promise<Content> {
    const { chunkBytes, onRead } = this.options;
    const stored = blob instanceof LazyBlob ? await blob.stored() : blob;
    if (stored === blob)
      return new Content(blob, { meter: this.meter, chunkBytes, onRead, held: await takeAhead(blob) });
    const onStored = (bytes: number): void => onRead?.((bytes * blob.size) / stored.size);
    return new Content(stored, { meter: this.meter, chunkBytes, packing: "zip", onRead: onStored });
  }

  private async decode(
    content: Content,
    { format, omitsKeys }: Reader,
    plan: Plan,
  ): Promise<Omit<ReadFile, "path" | "blob" | "reader">> {
    const decoder = await decoderOf(format);
    const pending: Promise<Batch>[][] = [];
    const details: unknown[] = [];
    const seen = { bytes: 0, rows: 0, values: 0 };
    let rows = 0;
    let problems = 0;
    for await (const part of decoder.cut(content, plan)) {
      const bytes = sum(part.pieces, ({ length }) => length);
      this.total.bytes += bytes;
      seen.bytes += bytes;
      await this.room();
      if (problems > MOST_PROBLEMS) break;
      checkCourse(seen, content.shareRead);
      if (decoder.cutsAlike && details.length === 0) details.push(part.detail);
      const isNewBatch = pending.length === part.batch;
      if (isNewBatch) pending.push([]);
      const onBatch = (batch: Batch): void => {
        if (isNewBatch) {
          rows += batch.rows;
          this.total.rows += batch.rows;
          // A blank line takes about half as long as a row.
          seen.rows += Math.max(batch.rows, batch.places / 2);
        }
        problems += batch.problemCount;
        seen.values += valuesOf(batch);
      };
      pending[part.batch].push(this.start({ ...part, format, plan }, onBatch));
    }
    const batches = (await Promise.all(pending.map((parts) => Promise.all(parts)))).map(sideBySide);
    const names = [...new Set(batches.flatMap((batch) => [...batch.columns.keys()]))];
    checkLimit("rows", this.total.rows);
    checkLimit("columns", names.length);
    refuseProblems(batches);
    return {
      names,
      numeric: omitsKeys ? names.filter((name) => batches.some(({ columns }) => holdsNumbers(columns.get(name)))) : [],
      rows,
      batches,
      hasSameShape: (other) =>
        details.every((detail) => decoder.cutsAlike?.(detail, plan, other)) &&
        batches.every(({ assumptions }) => holdUnder(other, assumptions)),
    };
  }

  /** Waits until a core is about to be free, so that unread text does not pile up. */
  private async room(): Promise<void> {
    checkLimit("bytes", this.total.bytes);
    while (this.running.size >= 2 * (this.options.pool?.size ?? 1)) await Promise.race(this.running);
    checkLimit("values", this.total.values);
  }

  private start(job: Job, onBatch: (batch: Batch) => void): Promise<Batch> {
    const { pool } = this.options;
    const batch = (pool && job.cost > SMALL_JOB ? pool.run(job) : runJob(job)).then((result) => {
      if ("refused" in result) throw new Refusal(result.refused);
      onBatch(result);
      this.total.values += valuesOf(result);
      checkLimit("values", this.total.values);
      return result;
    });
    const settled = batch.catch(() => {}).finally(() => this.running.delete(settled));
    this.running.add(settled);
    return batch;
  }
}
