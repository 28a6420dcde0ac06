import type { Series } from "../run/series";
import type { Moment } from "./onsets";

/** One episode's readings of a quantity, without the missing ones. A position has three columns. */
export interface Track {
  time: Float64Array;
  columns: Float64Array[];
  /** The usual time between readings; 0 with fewer than two. */
  period: number;
}

/** One dropped frame doubles a gap; jitter does not. */
const UNSEEN_GAP = 1.75;
const PROBES = 63;

export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = new Float64Array(values).sort();
  const place = share * (sorted.length - 1);
  return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** A measure at evenly spread indices below `count`: enough for a median, at a cost that does not grow. */
export function probe(count: number, measure: (index: number) => number): Float64Array {
  const values = new Float64Array(Math.max(0, Math.min(count, PROBES)));
  for (let k = 0; k < values.length; k++) values[k] = measure(Math.floor((k * count) / values.length));
  return values;
}

export function makeTrack(time: Float64Array, columns: Float64Array[]): Track {
  const gaps = probe(time.length - 1, (i) => time[i + 1] - time[i]).sort();
  return { time, columns, period: gaps[(gaps.length - 1) >> 1] ?? 0 };
}

/** Returns how many were not marked before. */
function markMissing(values: Float64Array, missing: Uint8Array): number {
  let marked = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i]) || missing[i]) continue;
    missing[i] = 1;
    marked++;
  }
  return marked;
}

function pick(values: Float64Array, missing: Uint8Array, kept: number): Float64Array {
  if (kept === values.length) return values;
  const picked = new Float64Array(kept);
  for (let i = 0, k = 0; i < values.length; i++) if (!missing[i]) picked[k++] = values[i];
  return picked;
}

/** The channels share their times. If one of them was not logged, the track is empty. */
export function trackOf(channels: (Series | undefined)[], episode: number): Track {
  const logged = channels.filter((series) => series !== undefined);
  if (logged.length < channels.length) {
    const none = new Float64Array(0);
    return { time: none, columns: channels.map(() => none), period: 0 };
  }
  const time = logged[0].time.subarray(logged[0].start[episode], logged[0].stop[episode]);
  const columns = logged.map(({ value, start, stop }) => value.subarray(start[episode], stop[episode]));
  const missing = new Uint8Array(time.length);
  const kept = columns.reduce((count, column) => count - markMissing(column, missing), time.length);
  return makeTrack(
    pick(time, missing, kept),
    columns.map((column) => pick(column, missing, kept)),
  );
}

/** Whether readings are missing just before this one. */
export function unseenBefore({ time, period }: Track, index: number): boolean {
  return index > 0 && time[index] - time[index - 1] > UNSEEN_GAP * period;
}

/** The stretches between `from` and `to` that have no readings. */
export function unseenStretches(track: Track, from: number, to: number): [number, number][] {
  const times = [from, ...track.time.filter((time) => time > from && time < to), to];
  const stretches = times.slice(1).map((time, i): [number, number] => [times[i], time]);
  return stretches.filter(([start, stop]) => stop - start > UNSEEN_GAP * track.period);
}

/** Forgives rounding: in doubles, 0.3 - 0.1 is less than 0.2. */
export function lasts(from: number, to: number, duration: number): boolean {
  return to - from >= duration * (1 - 1e-5);
}

/** When a condition began that first shows at `index`: after unseen readings, any time since the last seen one. */
export function momentOf(track: Track, index: number, notBefore: number): Moment {
  const latest = track.time[index];
  const early = unseenBefore(track, index) ? track.time[index - 1] : latest;
  return { time: Math.min(latest, Math.max(early, notBefore)), latest };
}
