import { RecordFinder } from "./json-groups";
import { countOf, type Piece, PieceBuilder } from "./piece";
import type { Plan } from "./plan";
import { toStrictJson } from "./python-json";
import { RecordWriter } from "./records";

function parse(text: string, line: number, piece: PieceBuilder): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? text.trimEnd().length);
    const at = line + countOf("\n", text.slice(0, position));
    piece.refuse(at, "This is not valid JSON.", "It may be cut off: write the file again, or mend this place.");
    return null;
  }
}

/** Each is often saved under the other's ending. Lines start with a whole object and another; a document with a lone bracket. */
export function jsonFormatOf(head: Uint8Array, stated: "json" | "jsonl"): "json" | "jsonl" {
  const text = new TextDecoder().decode(head.subarray(0, stated === "json" ? 2 ** 23 : 64));
  if (stated === "jsonl") return /^\s*[[{]\s*\n/.test(text) ? "json" : stated;
  return /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text) ? "jsonl" : stated;
}

/** One JSON document, whose places are records, or JSON Lines, whose places are lines. */
export function readJson(bytes: Uint8Array, byLine: boolean, plan: Plan): Piece {
  const piece = new PieceBuilder(plan, []);
  const writer = new RecordWriter(piece);
  let line = 0;
  const finder = new RecordFinder(plan, (record) => writer.addRecord(piece.addRow(byLine ? line : piece.rows), record));
  const text = toStrictJson(piece.decode(bytes));
  for (const document of byLine ? text.split("\n") : [text]) {
    if (document.trim() !== "") finder.walk(parse(document, line, piece));
    line++;
  }
  return piece.finish(byLine ? line - 1 : piece.rows);
}
