import { quote, Refusal } from "../../formats/refusal";
import { columnOf } from "../columns";
import { type Extents, elapsedSince, looksLikeClock } from "../guesses/clock";
import { type Context, fileOf } from "../sheet";
import type { Timeline } from "./timeline";

export function extentsOf(timelines: Timeline[], episodes: number): Extents {
  const [first, last] = [0, 1].map(() => new Float64Array(episodes).fill(Number.NaN));
  for (const { start, kept, time } of timelines) {
    for (let e = 0; e < episodes; e++) {
      if (kept[e] === start[e]) continue;
      if (!(first[e] <= time[start[e]])) first[e] = time[start[e]];
      if (!(last[e] >= time[kept[e] - 1])) last[e] = time[kept[e] - 1];
    }
  }
  return { first, last };
}

export function restart(timeline: Timeline, origins: Float64Array): void {
  const { start, kept, time } = timeline;
  if (origins.every((origin) => origin === 0)) return;
  timeline.time = time.slice();
  for (let e = 0; e < origins.length; e++) {
    const elapsed = elapsedSince(origins[e]);
    for (let place = start[e]; place < kept[e]; place++) timeline.time[place] = elapsed(time[place]);
  }
}

const timeName = ({ sheet }: Timeline): string =>
  sheet.roles.time.length > 0 ? quote(sheet.roles.time[0]) : "the position";

/** Steps in one table and seconds in another would cut their monitors at different moments. */
function refuseMixedUnits(timelines: Timeline[], episodes: number): void {
  const [reference, ...others] = timelines;
  for (const other of others.filter((timeline) => timeName(timeline) !== timeName(reference))) {
    const [a, b] = [reference, other].map((timeline) => extentsOf([timeline], episodes).last);
    const both = [...a.keys()].filter((e) => !Number.isNaN(a[e] + b[e]));
    const apart = both.filter((e) => Math.max(a[e], b[e]) > 1.5 * Math.min(a[e], b[e]) + 1);
    if (apart.length * 2 <= both.length) continue;
    const ends = `an episode ends at ${b[apart[0]]} here and at ${a[apart[0]]} there`;
    throw new Refusal({
      file: fileOf(other.sheet),
      message: `Its time, ${timeName(other)}, seems to have another unit than ${timeName(reference)} in ${fileOf(reference.sheet)}: ${ends}.`,
      remedy: "Give every table of samples a time column of the same name and unit.",
    });
  }
}

/** If time is a wall clock, restarts it at each episode's first sample. Gives what was taken off each episode. */
export function restartClocks(timelines: Timeline[], episodes: number, { manifest, notices }: Context): Float64Array {
  if (timelines.length === 0) return new Float64Array(episodes);
  refuseMixedUnits(timelines, episodes);
  const extents = extentsOf(timelines, episodes);
  const hasDates = timelines.some(({ sheet: { table, roles } }) =>
    roles.time.some((name) => columnOf(table, name).tally.dates > 0),
  );
  if (!(manifest.clock ?? (hasDates || looksLikeClock(extents)))) return new Float64Array(episodes);
  for (const timeline of timelines) restart(timeline, extents.first);
  if (manifest.clock === undefined) {
    const message = `The time, ${timeName(timelines[0])}, is taken for a wall clock: each episode starts at its first sample.`;
    notices.push({ code: "wall-clock", level: "note", message });
  }
  return extents.first;
}
