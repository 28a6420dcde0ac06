import { type Column, holdsWordLists, type Text, Words, wordAt } from "../../formats/column";
import { TAG_SEPARATOR } from "../../formats/column-builder";
import { NONE, SpanBuilder } from "../../formats/spans";
import { withColumns } from "./derive";
import { columnsWithRoles, type MappedTable } from "./mapped-table";
import { mayBeVector } from "./sample-lists";
import { variesInLength } from "./shape";

type Lists = NonNullable<Column["lists"]>;

function joined({ lists, text: lone }: Column): Text {
  const { lengths, items } = lists as Lists;
  const [words, spans] = [new Words(), new SpanBuilder()];
  for (let row = 0, item = 0; row < lengths.length; item += lengths[row++]) {
    const tags = Array.from({ length: lengths[row] }, (_, i) => wordAt(items.text as Text, item + i));
    const word = tags.join(TAG_SEPARATOR) || (lone && wordAt(lone, row));
    spans.add(row, word ? words.codeOf(word) : NONE);
  }
  return { ...spans.finish(lengths.length), words: words.list };
}

/** A list of words that does not run beside a list of samples tags its episode. As one text, it can be a condition. */
export function withTagsJoined(log: MappedTable): MappedTable {
  const columns = [...log.table.columns];
  const taken = columnsWithRoles(log).filter((name) => !log.roles.task.includes(name));
  const mayBeTags = ([name, column]: [string, Column]): boolean => holdsWordLists(column) && !taken.includes(name);
  const mayBeSamples = (name: string): boolean =>
    taken.includes(name) || variesInLength(log.table, name) || !mayBeVector(log.table, name);
  const others = columns.flatMap(([name, column]) =>
    column.lists && !mayBeTags([name, column]) && mayBeSamples(name) ? [column.lists] : [],
  );
  const runsBeside = ({ lengths }: Lists): boolean =>
    others.some((other) => lengths.every((length, row) => length === 0 || length === other.lengths[row]));
  const tags = columns.filter((entry) => mayBeTags(entry) && !runsBeside(entry[1].lists as Lists));
  return withColumns(
    log,
    tags.map(([name, column]) => [name, joined(column)]),
  );
}
