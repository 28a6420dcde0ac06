import { type Bytes, isGzip, piecesOf } from "./bytes";
import type { Column } from "./column";
import { lastRowEnd } from "./csv";
import { type Dialect, sniffDialect } from "./csv-dialect";
import { type Format, kindOf } from "./file-kinds";
import { Forecast } from "./forecast";
import { costOf, type Job, type Pool, runJob } from "./jobs";
import { jsonFormatOf } from "./json";
import { checkLimit } from "./limits";
import type { Piece } from "./piece";
import type { Plan } from "./plan";
import { Refusal } from "./refusal";
import type { SourceFile } from "./source-file";
import { refusalOf, refuseImpostor } from "./unreadable";

export interface ReadFile {
  path: string;
  format: Format;
  names: string[];
  rows: number;
  pieces: Piece[];
}

export interface ReadOptions {
  pool?: Pool;
  /** About how much text makes a piece. */
  pieceBytes?: number;
  onRead?(bytes: number): void;
}

/** Below this, sending a job to another thread costs more than doing it. */
const SMALL_JOB = 2 ** 15;

/** Small enough to keep every core busy to the end, and large enough that sending it costs little. */
const pieceBytesFor = ({ size }: Blob): number => Math.min(2 ** 22, Math.max(2 ** 19, Math.ceil(size / 64)));

async function unpackWhole(blob: Blob): Promise<Blob> {
  const parts: Bytes[] = [];
  for await (const bytes of piecesOf(blob, { size: blob.size, lastEnd: () => 0, onRead: () => {} })) parts.push(bytes);
  return new Blob(parts);
}

const valuesIn = ({ numbers, lists }: Column): number => (numbers?.length ?? 0) + (lists ? valuesIn(lists.items) : 0);

const valuesOf = ({ columns }: Piece): number =>
  [...columns.values()].reduce((sum, column) => sum + valuesIn(column), 0);

/** Reads a run's files, piece by piece on all cores, and holds their sum to the limits. */
export class FileReading {
  private readonly running = new Set<Promise<unknown>>();
  private readonly total = { bytes: 0, values: 0 };

  constructor(private readonly options: ReadOptions) {}

  async read({ path, blob }: SourceFile, plan: Plan): Promise<ReadFile> {
    try {
      const kind = kindOf(path);
      const format = kind === "json" || kind === "jsonl" || kind === "parquet" ? kind : "csv";
      const file =
        format === "parquet" ? await this.readParquet(blob, plan) : await this.readText(path, blob, format, plan);
      const rows = file.pieces.reduce((sum, piece) => sum + piece.rows, 0);
      checkLimit("rows", rows);
      checkLimit("columns", file.names.length);
      refuseProblems(file.pieces);
      return { ...file, path, rows };
    } catch (error) {
      throw refusalOf(error, path);
    }
  }

  private async readText(
    path: string,
    blob: Blob,
    stated: Format,
    plan: Plan,
  ): Promise<Omit<ReadFile, "path" | "rows">> {
    let format = stated;
    let dialect: Dialect | undefined;
    const dialectOf = (head: Bytes): Dialect => {
      dialect ??= sniffDialect(head, plan, path);
      return dialect;
    };
    const lastEnd = (bytes: Bytes): number => {
      if (format === "csv") return lastRowEnd(bytes, dialectOf(bytes));
      if (pending.length === 0) format = jsonFormatOf(bytes, stated === "json" ? stated : "jsonl");
      return format === "jsonl" ? bytes.lastIndexOf(10) + 1 : 0;
    };
    const pending: Promise<Piece>[] = [];
    const size = this.options.pieceBytes ?? pieceBytesFor(blob);
    const forecast = new Forecast(blob.size);
    const onRead = (stored: number): void => {
      forecast.add({ stored });
      this.options.onRead?.(stored);
    };
    for await (const bytes of piecesOf(blob, { size, lastEnd, onRead })) {
      this.total.bytes += bytes.length;
      checkLimit("bytes", this.total.bytes);
      const { length } = bytes;
      forecast.add({ unpacked: length });
      forecast.check();
      const isFirst = pending.length === 0;
      if (isFirst) refuseImpostor(bytes);
      if (isFirst && format !== "csv") lastEnd(bytes);
      await this.room();
      const job: Job =
        format === "csv"
          ? { format, bytes, plan, dialect: dialectOf(bytes), isFirst }
          : { format: "json", bytes, plan, byLine: format === "jsonl" };
      pending.push(
        this.start(job, (piece) => forecast.add({ parsed: length, rows: piece.rows, values: valuesOf(piece) })),
      );
    }
    const pieces = await Promise.all(pending);
    return { format, pieces, names: [...new Set(pieces.flatMap((piece) => [...piece.columns.keys()]))] };
  }

  private async readParquet(stored: Blob, plan: Plan): Promise<Omit<ReadFile, "path" | "rows">> {
    const head = new Uint8Array(await stored.slice(0, 64).arrayBuffer());
    refuseImpostor(head);
    const blob = isGzip(head) ? await unpackWhole(stored) : stored;
    const { parquetLayout } = await import("./parquet");
    const { header, groups } = await parquetLayout(blob, plan);
    const pending: Promise<Piece>[][] = [];
    for (const { slices } of groups) {
      const columns: Promise<Piece>[] = [];
      pending.push(columns);
      for (const load of slices) {
        const slice = await load();
        this.options.onRead?.((slice.bytes.length * stored.size) / blob.size);
        await this.room();
        columns.push(this.start({ format: "parquet", plan, ...slice }));
      }
    }
    const pieces = (await Promise.all(pending.map((columns) => Promise.all(columns))))
      .filter((columns) => columns.length > 0)
      .map((columns) => ({
        ...columns[0],
        columns: new Map(columns.flatMap((piece) => [...piece.columns])),
        preview: new Map(columns.flatMap((piece) => [...piece.preview])),
      }));
    const read = [...new Set(pieces.flatMap((piece) => [...piece.columns.keys()]))];
    const skipped = header.filter((name) => !read.some((other) => other === name || other.startsWith(`${name}/`)));
    return { format: "parquet", pieces, names: [...read, ...skipped] };
  }

  /** Waits until a core is about to be free, so that unread text does not pile up. */
  private async room(): Promise<void> {
    while (this.running.size >= 2 * (this.options.pool?.size ?? 1)) await Promise.race(this.running);
    checkLimit("values", this.total.values);
  }

  private start(job: Job, onPiece?: (piece: Piece) => void): Promise<Piece> {
    const { pool } = this.options;
    const piece = (pool && costOf(job) > SMALL_JOB ? pool.run(job) : runJob(job)).then((result) => {
      if ("refused" in result) throw new Refusal(result.refused);
      onPiece?.(result);
      this.total.values += valuesOf(result);
      checkLimit("values", this.total.values);
      return result;
    });
    const settled = piece.catch(() => {}).finally(() => this.running.delete(settled));
    this.running.add(settled);
    return piece;
  }
}

function refuseProblems(pieces: Piece[]): void {
  let before = 0;
  const problems = pieces.flatMap(({ problems, places }) => {
    before += places;
    return problems.map(({ at, ...problem }) => ({ ...problem, place: `line ${before - places + at + 1}` }));
  });
  const count = pieces.reduce((sum, piece) => sum + piece.problemCount, 0);
  if (count > 0) throw new Refusal(problems, count);
}
