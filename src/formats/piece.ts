import { asText, type Column, emptyColumn } from "./column";
import { type CellRules, ColumnBuilder } from "./column-builder";
import { checkLimit } from "./limits";
import { isTime, type Plan, plannedUse } from "./plan";
import { LISTED_PROBLEMS, type Problem } from "./refusal";
import { SpanBuilder, type Spans } from "./spans";

export const PREVIEW_ROWS = 5;
export const PREVIEW_ITEMS = 3;

/** Whole rows of one file, read with no knowledge of its other pieces. */
export interface Piece {
  rows: number;
  columns: Map<string, Column>;
  /** How many places (lines or records) it covers, and each row's place in it less the row's own number. */
  places: number;
  shifts: Spans;
  preview: Map<string, string[]>;
  /** `at` is a place in the piece, from 0. */
  problems: (Omit<Problem, "file" | "place"> & { at: number })[];
  problemCount: number;
}

function previewOf(cell: unknown): string {
  if (typeof cell !== "object" || cell === null) return String(cell ?? "").slice(0, 80);
  const list = cell as ArrayLike<unknown>;
  const first = Array.from({ length: Math.min(PREVIEW_ITEMS, list.length) }, (_, i) => list[i]);
  const shown = first.map((item) => (typeof item === "object" && item !== null ? "…" : previewOf(item)));
  return `[${shown.join(", ")}${list.length > PREVIEW_ITEMS ? ", …" : ""}]`;
}

export class PieceBuilder {
  readonly rules: CellRules;
  rows = 0;
  /** The rows to make room for, where a reader knows. */
  capacity: number | undefined;
  private readonly builders = new Map<string, ColumnBuilder>();
  private readonly shifts = new SpanBuilder();
  private readonly preview = new Map<string, string[]>();
  private readonly problems: Piece["problems"] = [];
  private readonly otherwise: Plan["otherwise"];
  private problemCount = 0;

  /** With no time column, spare ones are read in full: one of them may be the time under another name. */
  constructor(
    readonly plan: Plan,
    header: string[],
    decimalComma = false,
  ) {
    const uses = header.map((name) => plannedUse(plan, name));
    this.otherwise = uses.some(isTime) ? plan.otherwise : "number";
    this.rules = { decimalComma, marks: 0, keepsLists: true };
  }

  column(name: string): ColumnBuilder {
    let builder = this.builders.get(name);
    if (!builder) {
      checkLimit("columns", this.builders.size + 1);
      builder = new ColumnBuilder(plannedUse(this.plan, name) ?? this.otherwise, this.rules, this.capacity);
      this.builders.set(name, builder);
    }
    return builder;
  }

  /** Starts a row at a place in the piece, and gives its number. */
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

  finish(places: number): Piece {
    const { rows, plan, preview, problems, problemCount } = this;
    const sparing = plan.otherwise === "spare" && [...this.builders.values()].some(({ use }) => isTime(use));
    const columns = new Map<string, Column>();
    for (const [name, builder] of this.builders) {
      const column = builder.finish(rows);
      if (sparing && !plannedUse(plan, name)) {
        const text = column.lists ? null : asText(column, rows);
        const givenUp = !text && Boolean(column.givenUp || column.numbers || column.lists);
        columns.set(name, { ...emptyColumn(), text, givenUp });
      } else columns.set(name, column);
    }
    return { rows, columns, places, shifts: this.shifts.finish(rows), preview, problems, problemCount };
  }

  /** The piece's text, or "" with a problem noted. */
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
