import { wordAt } from "../../formats/column";
import { quote, Refusal } from "../../formats/refusal";
import type { Table } from "../../formats/table";
import { EDIT_TEXTS, type OnsetEdit, SPLITS } from "../../run/episodes";
import { splitOf } from "../../run/words";
import { findColumn, numbersOf, textOf } from "../columns";

/** The apostrophe that kept a spreadsheet from taking the text for a formula. */
const unescaped = (word: string): string => word.replace(/^'(?=[=+\-@\t\r'])/, "");

export function readEdits(table: Table): OnsetEdit[] {
  if (table.rows === 0) return [];
  const column = (name: string): string => {
    const found = findColumn(table, name);
    if (found !== undefined) return found;
    const remedy = `It needs the columns ${EDIT_TEXTS.join(", ")} and onset; save it again from the review.`;
    throw new Refusal({ file: table.files.words[0], message: `It has no column ${quote(name)}.`, remedy });
  };
  const texts = EDIT_TEXTS.map((name) => textOf(table, column(name)));
  return [...numbersOf(table, column("onset"))].map((onset, row) => {
    const [task, episode, stream, splitWord, reviewWord] = texts.map((text) => unescaped(wordAt(text, row) ?? ""));
    const [split, review] = [splitOf(splitWord), reviewWord.toLowerCase()];
    if (!split || (review !== "accepted" && review !== "edited") || onset < 0 || onset === Number.POSITIVE_INFINITY) {
      const remedy = `The split is one of ${SPLITS.join(", ")}; the review is accepted or edited; the onset is a time or blank.`;
      throw new Refusal({ ...table.locate(row), message: "This is no edit of an onset.", remedy });
    }
    return { task, episode, stream, split, review, onset: Number.isNaN(onset) ? null : onset };
  });
}
