import { indicesWhere } from "../../basics/arrays";
import { quote, Refusal } from "../../formats/refusal";
import { createCache } from "../../metrics/cache";
import type { Manifest } from "../../run/manifest";
import { columnOf } from "../columns";
import { fileOf } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";

/** Each episode's first and last time; NaN where it has no sample. */
export interface Extents {
  first: Float64Array;
  last: Float64Array;
}

/** Several steps ask, and each episode's times are a slow fetch from far apart in memory. */
const known = createCache<Extents>(1);

function ownExtents({ start, kept, time }: Timeline): Extents {
  const [first, last] = [0, 1].map(() => new Float64Array(start.length).fill(Number.NaN));
  for (let e = 0; e < start.length; e++) {
    if (kept[e] === start[e]) continue;
    first[e] = time[start[e]];
    last[e] = time[kept[e] - 1];
  }
  return { first, last };
}

export function extentsOf(timelines: Timeline[], episodes: number): Extents {
  const [first, last] = [0, 1].map(() => new Float64Array(episodes).fill(Number.NaN));
  for (const timeline of timelines) {
    const own = known(timeline, "", () => ownExtents(timeline));
    for (let e = 0; e < episodes; e++) {
      if (Number.isNaN(first[e]) || own.first[e] < first[e]) first[e] = own.first[e];
      if (Number.isNaN(last[e]) || own.last[e] > last[e]) last[e] = own.last[e];
    }
  }
  return { first, last };
}

/** Most episodes start after the earliest one has ended, or later than the longest one lasts. */
export function looksLikeClock({ first, last }: Extents): boolean {
  const timed = indicesWhere(first.length, (e) => !Number.isNaN(first[e]));
  const longest = timed.reduce((most, e) => Math.max(most, last[e] - first[e]), 0);
  if (longest === 0) return false;
  // Of those that start together the longest counts, so that neither order nor one freak episode decides.
  const earliest = timed.reduce((a, e) =>
    first[e] < first[a] || (first[e] === first[a] && last[e] > last[a]) ? e : a,
  );
  return timed.filter((e) => first[e] > last[earliest] || first[e] > longest).length * 2 > timed.length;
}

/**
 * time - origin. A double holds a date only to a fraction of a microsecond, so differences that were equal on the
 * clock come out unequal, and would fall on either side of a cutoff. Rounding to what a double holds restores them.
 */
export function elapsedSince(origin: number): (time: number) => number {
  if (origin === 0 || Number.isNaN(origin)) return (time) => time;
  const digits = Math.min(9, Math.floor(-Math.log10(Math.abs(origin) * Number.EPSILON)));
  const scale = 10 ** Math.max(0, digits);
  return (time) => Math.round((time - origin) * scale) / scale;
}

/** Rounded, so that 0.55 s at 20 Hz is step 11 and no later. */
export const inUnitOfTime = (value: number, scale: number): number => Number((value * scale).toPrecision(14));

/** With each episode's origin taken off its times. */
export function restarted(timeline: Timeline, origins: Float64Array): Timeline {
  if (origins.every((origin) => origin === 0)) return timeline;
  const { start, kept } = timeline;
  const time = timeline.time.slice();
  for (let e = 0; e < origins.length; e++) {
    const elapsed = elapsedSince(origins[e]);
    for (let place = start[e]; place < kept[e]; place++) time[place] = elapsed(time[place]);
  }
  return { ...timeline, time };
}

export const timeName = ({ log }: Timeline): string =>
  log.roles.time.length > 0 ? quote(log.roles.time[0]) : "the position";

/** Steps in one table and seconds in another would cut their monitors at different moments. */
function refuseMixedUnits(timelines: Timeline[], episodes: number): void {
  const [reference, ...others] = timelines;
  for (const other of others.filter((timeline) => timeName(timeline) !== timeName(reference))) {
    const [a, b] = [reference, other].map((timeline) => extentsOf([timeline], episodes).last);
    const both = indicesWhere(a.length, (e) => !Number.isNaN(a[e] + b[e]));
    const apart = both.filter((e) => Math.max(a[e], b[e]) > 1.5 * Math.min(a[e], b[e]) + 1);
    if (apart.length * 2 <= both.length) continue;
    const ends = `an episode ends at ${b[apart[0]]} here and at ${a[apart[0]]} there`;
    throw new Refusal({
      file: fileOf(other.log),
      message: `Its time, ${timeName(other)}, seems to have another unit than ${timeName(reference)} in ${fileOf(reference.log)}: ${ends}.`,
      remedy: "Give every table of samples a time column of the same name and unit.",
    });
  }
}

/** If time is a wall clock, each episode's first time; otherwise null. */
export function clockOrigins(samples: Timeline[], episodes: number, { clock }: Manifest): Float64Array | null {
  if (samples.length === 0) return null;
  refuseMixedUnits(samples, episodes);
  const extents = extentsOf(samples, episodes);
  const hasDates = samples.some(({ log: { table, roles } }) =>
    roles.time.some((name) => columnOf(table, name).tally.dates > 0),
  );
  return (clock ?? (hasDates || looksLikeClock(extents))) ? extents.first : null;
}
