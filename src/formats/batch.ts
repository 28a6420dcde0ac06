import type { Column } from "./column";
import { type CellRules, type ColumnBuilder, LabelBuilder } from "./column-builder";
import { checkLimit } from "./limits";
import { NumberBuilder } from "./number-builder";
import { type Assumptions, isText, type Mode, modesFor, type Plan, PlanProbe } from "./plan";
import { LISTED_PROBLEMS, type Problem } from "./refusal";
import { SpanBuilder, type Spans } from "./spans";
import { SAMPLED_ROWS, spared } from "./spare";

export const PREVIEW_ROWS = 5;
export const PREVIEW_ITEMS = 3;
/** Past so many, problems are no longer counted. */
export const MOST_PROBLEMS = 10_000;

/** Whole rows of one file, read with no knowledge of its other batches. */
export interface Batch {
  rows: number;
  columns: Map<string, Column>;
  /** How many places (lines or records) it covers, and each row's place in it less the row's own number. */
  places: number;
  shifts: Spans;
  preview: Map<string, string[]>;
  /** `at` is a place in the batch, from 0. */
  problems: (Omit<Problem, "file" | "place"> & { at: number })[];
  problemCount: number;
  assumptions: Assumptions;
  decimalComma: boolean;
}

function previewOf(cell: unknown): string {
  if (typeof cell !== "object" || cell === null) return String(cell ?? "").slice(0, 80);
  const list = cell as ArrayLike<unknown>;
  const first = Array.from({ length: Math.min(PREVIEW_ITEMS, list.length) }, (_, i) => list[i]);
  const shown = first.map((item) => (typeof item === "object" && item !== null ? "…" : previewOf(item)));
  return `[${shown.join(", ")}${list.length > PREVIEW_ITEMS ? ", …" : ""}]`;
}

export class BatchBuilder {
  readonly rules: CellRules = {
    decimalComma: false,
    marks: 0,
    textRoom: Number.POSITIVE_INFINITY,
    hasOwnTime: () => false,
  };
  readonly probe: PlanProbe;
  rows = 0;
  /** The rows to make room for, where a reader knows. */
  capacity: number | undefined;
  private readonly builders = new Map<string, ColumnBuilder>();
  private readonly shifts = new SpanBuilder();
  private readonly preview = new Map<string, string[]>();
  private readonly problems: Batch["problems"] = [];
  readonly modeOf: (name: string) => Mode;
  private problemCount = 0;

  /** `header` is empty where the columns are known only at the end. */
  constructor(
    private readonly plan: Plan,
    private readonly header: string[],
    assumptions?: Assumptions,
  ) {
    this.probe = new PlanProbe(plan, assumptions);
    this.modeOf = modesFor(plan, header);
  }

  column(name: string): ColumnBuilder {
    let builder = this.builders.get(name);
    if (!builder) {
      checkLimit("columns", this.builders.size + 1);
      const mode = this.modeOf(name);
      builder = isText(mode) ? new LabelBuilder(mode, this.rules) : new NumberBuilder(mode, this.rules, this.capacity);
      this.builders.set(name, builder);
    }
    return builder;
  }

  /** Starts a row at a place in the batch, and gives its number. */
  addRow(place: number, count = 1): number {
    this.shifts.add(this.rows, place - this.rows, count);
    this.rows += count;
    return this.rows - count;
  }

  show(name: string, row: number, cell: unknown): void {
    if (row >= PREVIEW_ROWS) return;
    const cells = this.preview.get(name) ?? [];
    cells[row] = previewOf(cell);
    this.preview.set(name, cells);
  }

  refuse(at: number, message: string, remedy: string): void {
    if (this.problemCount++ < LISTED_PROBLEMS) this.problems.push({ at, message, remedy });
  }

  /** Its file is refused in any case, and each further problem takes long to find. */
  get isHopeless(): boolean {
    return this.problemCount > MOST_PROBLEMS;
  }

  finish(places: number, repeated: string[] = []): Batch {
    const { rows, plan, preview, problems, problemCount } = this;
    const modeOf = modesFor(plan, [...this.header, ...this.builders.keys()]);
    const columns = new Map<string, Column>();
    for (const [name, builder] of this.builders) {
      const column = builder.finish(rows);
      if (repeated.includes(name)) column.repeated = true;
      // A few rows cannot show whether their numbers repeat, so those are spared once they are joined.
      const isSpared = modeOf(name) === "spare" && (rows > SAMPLED_ROWS || column.lists);
      columns.set(name, isSpared ? spared(column, rows) : column);
    }
    const shifts = this.shifts.finish(rows);
    const { assumptions } = this.probe;
    const { decimalComma } = this.rules;
    return { rows, columns, places, shifts, preview, problems, problemCount, assumptions, decimalComma };
  }

  /** The batch's text, or "" with a problem noted. */
  decode(bytes: Uint8Array): string {
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      const before = new TextDecoder().decode(bytes).split("\ufffd", 1)[0];
      this.refuse(countOf("\n", before), "It holds bytes that are not UTF-8.", "Save the file as UTF-8.");
      return "";
    }
  }
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** Batches that hold different columns of the same rows, as one. */
export function sideBySide(parts: Batch[]): Batch {
  if (parts.length === 1) return parts[0];
  const assumptions: Assumptions = new Map();
  for (const [question, answers] of parts.flatMap((part) => [...part.assumptions])) {
    assumptions.set(question, new Map([...(assumptions.get(question) ?? []), ...answers]));
  }
  return {
    ...parts[0],
    columns: new Map(parts.flatMap((part) => [...part.columns])),
    preview: new Map(parts.flatMap((part) => [...part.preview])),
    assumptions,
  };
}

/** A header's names made distinct as pandas does it, `x`, `x.1`, `x.2`, and those of them that were not. */
export function distinctNames(header: string[]): { names: string[]; repeated: string[] } {
  const taken = new Set(header);
  if (taken.size === header.length) return { names: header, repeated: [] };
  const counts = new Map<string, number>();
  const names = header.map((name) => {
    let count = counts.get(name) ?? 0;
    while (count > 0 && taken.has(`${name}.${count}`)) count++;
    counts.set(name, count + 1);
    const own = count === 0 ? name : `${name}.${count}`;
    taken.add(own);
    return own;
  });
  return { names, repeated: names.filter((_, c) => counts.get(header[c]) !== 1) };
}
