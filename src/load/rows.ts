import { NONE, type Spans, spanAt } from "../formats/spans";

/** A table's rows by episode: episode e has the places from start[e] to stop[e], and place i is row order[i]. */
export interface Arrangement {
  start: Int32Array;
  stop: Int32Array;
  /** Null where every place is its own row, as in most logs. */
  order: Int32Array | null;
}

export const rowAt = ({ order }: Arrangement, place: number): number => (order ? order[place] : place);

export function inOrder<T extends Float64Array | Int8Array>({ order }: Arrangement, values: T): T {
  if (!order) return values;
  const ordered = values instanceof Float64Array ? new Float64Array(order.length) : new Int8Array(order.length);
  for (let i = 0; i < order.length; i++) ordered[i] = values[order[i]];
  return ordered as T;
}

/** Gives the place after the last. */
function placeRows(order: Int32Array, place: number, from: number, to: number): number {
  for (let row = from; row < to; row++) order[place + row - from] = row;
  return place + to - from;
}

export function byEpisode({ edges, values }: Spans, episodes: number): Arrangement {
  const [start, stop] = [new Int32Array(episodes), new Int32Array(episodes)];
  let scattered = false;
  for (let s = 0; s < values.length; s++) {
    if (values[s] === NONE) continue;
    scattered ||= stop[values[s]] > 0;
    start[values[s]] = edges[s];
    stop[values[s]] += edges[s + 1] - edges[s];
  }
  if (!scattered) return { start, stop: stop.map((length, e) => start[e] + length), order: null };
  let places = 0;
  for (let e = 0; e < episodes; e++) {
    start[e] = places;
    places += stop[e];
    stop[e] = start[e];
  }
  const order = new Int32Array(places);
  for (let s = 0; s < values.length; s++) {
    if (values[s] !== NONE) stop[values[s]] = placeRows(order, stop[values[s]], edges[s], edges[s + 1]);
  }
  return { start, stop, order };
}

/** Evenly spaced times each have a slot of their own, which sorts them in one pass. */
function sortEvenlySpaced(rows: Int32Array, times: Float64Array): boolean {
  let [least, most] = [times[0], times[0]];
  for (let i = 1; i < times.length; i++) {
    least = Math.min(least, times[i]);
    most = Math.max(most, times[i]);
  }
  const scale = (times.length - 1) / (most - least);
  const slots = new Int32Array(times.length).fill(NONE);
  for (let i = 0; i < times.length; i++) {
    const slot = Math.round((times[i] - least) * scale);
    if (slots[slot] !== NONE) return false;
    slots[slot] = rows[i];
  }
  rows.set(slots);
  return true;
}

function rises(times: Float64Array, from: number, to: number): boolean {
  for (let i = from + 1; i < to; i++) if (!(times[i] >= times[i - 1])) return false;
  return true;
}

/** Sorts each episode's rows by time, keeping ties as logged and putting rows with no time last. */
export function byTime(grouped: Arrangement, times: Float64Array): Arrangement {
  const { start, stop } = grouped;
  const ordered = inOrder(grouped, times);
  let order: Int32Array | null = null;
  const earlier = (a: number, b: number): number =>
    times[a] - times[b] || Number(Number.isNaN(times[a])) - Number(Number.isNaN(times[b])) || a - b;
  for (let e = 0; e < start.length; e++) {
    if (rises(ordered, start[e], stop[e])) continue;
    order ??= grouped.order?.slice() ?? new Int32Array(times.length).map((_, row) => row);
    const rows = order.subarray(start[e], stop[e]);
    if (!sortEvenlySpaced(rows, ordered.subarray(start[e], stop[e]))) rows.sort(earlier);
  }
  return { start, stop, order: order ?? grouped.order };
}

/** Whether some episode has two neighbouring values for which the test holds. Missing ones are skipped. */
export function anyStep(
  rows: Arrangement,
  values: Float64Array,
  test: (value: number, before: number) => boolean,
): boolean {
  const { start, stop } = rows;
  if (values.length === 0) return false;
  for (let e = 0; e < start.length; e++) {
    let before = Number.NaN;
    for (let place = start[e]; place < stop[e]; place++) {
      const value = values[rowAt(rows, place)];
      if (Number.isNaN(value)) continue;
      if (!Number.isNaN(before) && test(value, before)) return true;
      before = value;
    }
  }
  return false;
}

export const varies = (rows: Arrangement, values: Float64Array): boolean =>
  anyStep(rows, values, (value, before) => value !== before);

/** True if that shows with no look at single rows: the log is in order, and each episode lies within one span. */
export const isFixedInEpisodes = ({ start, stop, order }: Arrangement, { edges }: Spans): boolean =>
  !order && start.every((row, e) => stop[e] <= edges[spanAt(edges, row) + 1]);
