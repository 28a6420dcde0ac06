import { numbersOf } from "../columns";
import { Problems } from "../refused";
import type { Role } from "../roles";
import { rowAt } from "./arrange";
import type { Roster } from "./roster";
import type { Timeline } from "./timeline";

export interface Fact {
  /** By episode; NaN where no table tells it. */
  values: Float64Array;
  conflicts: Problems;
}

/** A number that holds for a whole episode, from every table that has a column for it. */
export function readFact(
  timelines: Timeline[],
  roster: Roster,
  columnOf: (timeline: Timeline) => string | undefined,
  isGiven: (value: number) => boolean = (value) => !Number.isNaN(value),
): Fact {
  const values = new Float64Array(roster.identities.count).fill(Number.NaN);
  const conflicts = new Problems();
  for (const timeline of timelines) {
    const column = columnOf(timeline);
    if (column === undefined) continue;
    const { table } = timeline.sheet;
    const numbers = numbersOf(table, column);
    for (let e = 0; e < values.length; e++) {
      for (let place = timeline.start[e]; place < timeline.stop[e]; place++) {
        const row = rowAt(timeline, place);
        if (numbers[row] === values[e] || !isGiven(numbers[row])) continue;
        if (Number.isNaN(values[e])) {
          values[e] = numbers[row];
          continue;
        }
        const message = `It is both ${values[e]} and ${numbers[row]} in ${roster.label(e)}.`;
        const remedy =
          'Give each episode one value; if these are two episodes, name what tells them apart under "columns".';
        conflicts.add(() => ({ ...table.locate(row), column, message, remedy }));
        break;
      }
    }
  }
  return { values, conflicts };
}

export const ofRole =
  (role: Role) =>
  ({ sheet }: Timeline): string | undefined =>
    sheet.roles[role][0];
