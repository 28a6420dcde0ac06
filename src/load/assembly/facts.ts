import type { Role } from "../../run/roles";
import { numbersOf } from "../columns";
import { Problems } from "../doubt";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";
import type { EpisodeIndex } from "./episode-index";

/** A number that holds for a whole episode, from every table that has a column for it; NaN where none tells it. */
export function readFact(
  timelines: Timeline[],
  index: EpisodeIndex,
  columnOf: (timeline: Timeline) => string | undefined,
  isGiven: (value: number) => boolean = (value) => !Number.isNaN(value),
): Float64Array {
  const values = new Float64Array(index.identities.count).fill(Number.NaN);
  const conflicts = new Problems();
  for (const timeline of timelines) {
    const column = columnOf(timeline);
    if (column === undefined) continue;
    const { table } = timeline.log;
    const numbers = numbersOf(table, column);
    for (let e = 0; e < values.length; e++) {
      for (let place = timeline.start[e]; place < timeline.stop[e]; place++) {
        const row = rowAt(timeline, place);
        if (numbers[row] === values[e] || !isGiven(numbers[row])) continue;
        if (Number.isNaN(values[e])) {
          values[e] = numbers[row];
          continue;
        }
        const message = `It is both ${values[e]} and ${numbers[row]} in ${index.label(e)}.`;
        const remedy =
          'Give each episode one value; if these are two episodes, name what tells them apart under "columns".';
        conflicts.add(() => ({ ...table.locate(row), column, message, remedy }));
        break;
      }
    }
  }
  conflicts.refuse();
  return values;
}

export const ofRole =
  (role: Role) =>
  ({ log }: Timeline): string | undefined =>
    log.roles[role][0];
