import { wordAt } from "../../formats/column";
import { unescaped } from "../../formats/csv-text";
import { FileReading } from "../../formats/read-file";
import { quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { StoredTable, type Table } from "../../formats/table";
import { EDIT_TEXTS, type OnsetEdit, REVIEWS, SPLITS } from "../../run/episodes";
import { splitOf } from "../../run/words";
import { findColumn, numbersOf, textOf } from "../columns";
import { EDITS_PLAN } from "../files/plan-of";

export async function readEditsFile(file: SourceFile): Promise<OnsetEdit[]> {
  const read = await new FileReading({}).read(file, EDITS_PLAN);
  return readEdits(new StoredTable([read]).under(EDITS_PLAN) as Table);
}

export function readEdits(table: Table): OnsetEdit[] {
  if (table.rows === 0) return [];
  const column = (name: string): string => {
    const found = findColumn(table, name);
    if (found !== undefined) return found;
    const remedy = `It needs the columns ${EDIT_TEXTS.join(", ")} and onset; save it again from the review.`;
    throw new Refusal({ file: table.files.words[0], message: `It has no column ${quote(name)}.`, remedy });
  };
  const texts = EDIT_TEXTS.map((name) => textOf(table, column(name)));
  const aligned = findColumn(table, "alignment");
  const alignments = aligned === undefined ? undefined : textOf(table, aligned);
  return [...numbersOf(table, column("onset"))].map((onset, row) => {
    const [task, episode, stream, splitWord, reviewWord] = texts.map((text) => unescaped(wordAt(text, row) ?? ""));
    const [split, review] = [splitOf(splitWord), REVIEWS.find((word) => word === reviewWord.toLowerCase())];
    if (!split || !review || onset < 0 || onset === Number.POSITIVE_INFINITY) {
      const remedy = `The split is one of ${SPLITS.join(", ")}; the review is accepted, edited or video; the onset is a time or blank.`;
      throw new Refusal({ ...table.locate(row), message: "This is no edit of an onset.", remedy });
    }
    const alignment = alignments && wordAt(alignments, row);
    return {
      task,
      episode,
      stream,
      split,
      review,
      onset: Number.isNaN(onset) ? null : onset,
      ...(alignment && { alignment }),
    };
  });
}
