import { elapsedSince } from "../guesses/clock";
import { Problems } from "../refused";
import { withdraw } from "../sheet";
import { rowAt } from "./arrange";
import { ofRole, readFact } from "./facts";
import { flagCourse } from "./flags";
import { YES_OR_NO } from "./padding";
import type { Roster } from "./roster";
import type { Timeline } from "./timeline";

function longestGap(timelines: Timeline[], e: number): number {
  let gap = 0;
  for (const { start, kept, time } of timelines) {
    for (let place = start[e] + 1; place < kept[e]; place++) gap = Math.max(gap, time[place] - time[place - 1]);
  }
  return gap;
}

/** The onsets that the logs state, on each episode's own clock. Those of successes are never used, so never refused. */
export function readStatedOnsets(
  timelines: Timeline[],
  roster: Roster,
  { origins, ends, failed }: { origins: Float64Array; ends: Float64Array; failed: Uint8Array },
): Float64Array {
  const { values, conflicts } = readFact(timelines, roster, ofRole("onset"), (value) => value >= 0);
  conflicts.refuse();
  const onsets = values.map((onset, e) => elapsedSince(origins[e])(onset));
  for (const timeline of timelines) {
    const { sheet, time } = timeline;
    withdraw(sheet, "onset", sheet.roles.onset.slice(1), `${sheet.roles.onset[0]} is the onset`);
    for (const column of sheet.roles.onsetFlag) {
      const { firstTrue } = flagCourse(timeline, column, YES_OR_NO);
      for (const [e, place] of firstTrue.entries())
        if (Number.isNaN(values[e]) && time[place] !== undefined && !(onsets[e] <= time[place]))
          onsets[e] = time[place];
    }
  }
  const problems = new Problems();
  const source = timelines.find((timeline) => ofRole("onset")(timeline) ?? ofRole("onsetFlag")(timeline));
  for (const [e, onset] of onsets.entries()) {
    // The slack is for an onset that was computed as the end plus one step.
    const isLate = onset > ends[e] && onset > (ends[e] + longestGap(timelines, e)) * (1 + 1e-12);
    if (!source || !failed[e] || !(onset < 0 || isLate)) continue;
    problems.add(() => ({
      ...(source.stop[e] > source.start[e]
        ? source.sheet.table.locate(rowAt(source, source.start[e]))
        : roster.locate(e)),
      column: ofRole("onset")(source) ?? ofRole("onsetFlag")(source),
      message: `The onset of ${roster.label(e)} is at ${onset}, but the episode runs from 0 to ${ends[e]}.`,
      remedy: "Give onsets in the unit and on the clock of the time column, or leave the cell blank.",
    }));
  }
  problems.refuse();
  return onsets;
}
