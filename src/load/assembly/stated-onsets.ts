import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { Problems } from "../doubt";
import { flagCourse, YES_OR_NO } from "../mapping/flags";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";
import { elapsedSince, inUnitOfTime } from "./clock";
import type { EpisodeIndex } from "./episode-index";
import { ofRole, readFact } from "./facts";
import { onsetScales } from "./scales";

function longestGap(timelines: Timeline[], e: number): number {
  let gap = 0;
  for (const { start, kept, time } of timelines) {
    for (let place = start[e] + 1; place < kept[e]; place++) gap = Math.max(gap, time[place] - time[place - 1]);
  }
  return gap;
}

interface Ends {
  /** What was taken off each episode's times. */
  origins: Float64Array;
  end: Float64Array;
  failed: Uint8Array;
}

/** The onsets that the logs state, on each episode's own clock. Those of successes are never used, so never refused. */
export function readStatedOnsets(
  timelines: Timeline[],
  index: EpisodeIndex,
  { origins, end, failed }: Ends,
  { onsetScale }: Manifest,
): Float64Array {
  const logged = readFact(timelines, index, ofRole("onset"), (value) => value >= 0);
  const scaled = onsetScale === undefined ? logged : logged.map((onset) => inUnitOfTime(onset, onsetScale));
  // The slack is for an onset that was computed as the end plus one step.
  const isOutside = (onset: number, e: number): boolean =>
    failed[e] === 1 && (onset < 0 || (onset > end[e] && onset > (end[e] + longestGap(timelines, e)) * (1 + 1e-12)));
  const onClock = scaled.map((onset, e) => elapsedSince(origins[e])(onset));
  // Beside a wall clock, onsets may still count from their episode's start.
  const isRelative = onClock.filter(isOutside).length > 1 + scaled.filter(isOutside).length * 2;
  const onsets = isRelative ? scaled.slice() : onClock;
  for (const timeline of timelines) {
    for (const column of timeline.log.roles.onsetFlag) {
      for (const [e, place] of flagCourse(timeline, column, YES_OR_NO).firstTrue.entries()) {
        const time = timeline.time[place];
        if (Number.isNaN(logged[e]) && time !== undefined && !(onsets[e] <= time)) onsets[e] = time;
      }
    }
  }
  const source = timelines.find((timeline) => ofRole("onset")(timeline) ?? ofRole("onsetFlag")(timeline));
  if (!source) return onsets;
  const column = ofRole("onset")(source) ?? (ofRole("onsetFlag")(source) as string);
  const outside = [...onsets.keys()].filter((e) => isOutside(onsets[e], e));
  const problems = new Problems();
  for (const e of outside) {
    problems.add(() => ({
      ...(source.stop[e] > source.start[e] ? source.log.table.locate(rowAt(source, source.start[e])) : index.locate(e)),
      column,
      message: `The onset of ${index.label(e)} is at ${onsets[e]}, but the episode runs from 0 to ${end[e]}.`,
      remedy: "Give onsets in the unit and on the clock of the time column, or leave the cell blank.",
    }));
  }
  problems.refuse(() => {
    const stated = [...logged.keys()].filter((e) => failed[e] && logged[e] > 0);
    const areMost = outside.length > 1 && outside.length * 2 > stated.length;
    const proposals = areMost
      ? onsetScales(
          timelines,
          stated.map((e) => [logged[e], end[e]]),
        )
      : [];
    return { text: `In which unit is ${quote(column)}?`, proposals };
  });
  return onsets;
}
