import { eachOverlap, NONE } from "../../formats/spans";
import { findColumn, textOf } from "../columns";
import { take } from "../sheet";
import type { Roster } from "./roster";

/** A task's title is its description, where it has exactly one and is not named by it. */
export function taskTitles({ episodeOf, identities: { task, taskNames } }: Roster): (string | null)[] {
  const found = taskNames.map(() => new Set<string>());
  for (const [sheet, episodes] of episodeOf) {
    const column = findColumn(sheet.table, "task_description");
    if (column === undefined || sheet.roles.task.includes(column)) continue;
    const text = textOf(sheet.table, column);
    take(sheet, column, "task title");
    eachOverlap(episodes, text, (e, code) => {
      if (code !== NONE) found[task[e]].add(text.words[code]);
    });
  }
  return found.map((titles) => (titles.size === 1 ? [...titles][0] : null));
}
