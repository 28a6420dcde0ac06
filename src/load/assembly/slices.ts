import type { Run } from "../../run/run";
import { findColumn } from "../columns";
import type { Assembly } from "./assembly";
import { episodeFacts } from "./episode-facts";

/** Null where no table has the column, or it changes within an episode. */
export function readSlices({ timelines }: Assembly, column: string): Run["slices"] {
  const [fact] = episodeFacts(timelines, ({ log }, name) => name === (findColumn(log.table, column) ?? column));
  return fact ? { column, values: Array.from(fact.level, (code) => fact.words[code] ?? "") } : null;
}
