import { countBelow } from "../basics/arrays";
import { isCreeping } from "./creep";
import type { RuleLimits } from "./limits";
import type { Moment } from "./onsets";
import { isClosed, type Readings } from "./readings";
import { runningMedian } from "./running-median";
import { lasts, momentOf, type Track } from "./track";

/** What the fingers did from one command to close up to the next. Infinity stands for never. */
export interface Grasp {
  start: number;
  /** The first reading of the command to open. */
  release: number;
  /** The same, or the last reading before it where the log has a gap there. */
  earliestRelease: number;
  /** When the fingers answered it. */
  opened: number;
  /** The steady stretch that makes the object held, from its start to the moment it has lasted `hold`. */
  steady: [number, number] | null;
  /** When the fingers passed `emptyWidth`. */
  emptied: Moment | null;
}

const NEVER = Number.POSITIVE_INFINITY;
/** How many deviations of the width's noise make a reading more than noise. */
const BEYOND_NOISE = 4;

/** A log that starts closed has not turned from open to close, so that is no grasp. */
function commandedGrasps(track: Track): { close: Moment; open: Moment }[] {
  const closed = (i: number): boolean => isClosed(track, i);
  const grasps: { close: Moment; open: Moment }[] = [];
  for (let i = 1; i < track.time.length; i++) {
    if (closed(i) === closed(i - 1)) continue;
    // A command that is logged only when it changes has long gaps, and misses nothing.
    const repeated = i > 1 && closed(i - 1) === closed(i - 2);
    const moment = momentOf(track, i, track.time[repeated ? i - 1 : i]);
    if (closed(i)) grasps.push({ close: moment, open: { time: NEVER, latest: NEVER } });
    else if (grasps.length > 0) grasps[grasps.length - 1].open = moment;
  }
  return grasps;
}

/** The first index from which the fingers are clearly wider than they have been, or `to`. */
function findOpening(widths: Float64Array, from: number, to: number, margin: number): number {
  let narrowest = NEVER;
  for (let i = Math.max(0, from - 1); i < to; i++) {
    if (widths[i] > narrowest + margin) return i;
    narrowest = Math.min(narrowest, widths[i]);
  }
  return to;
}

/**
 * Where the fingers pass below `emptyWidth`, or `to`. Smoothing would erase a brief dip, so this uses raw readings:
 * a dip counts, however short, once its depth is more than noise can explain.
 */
function findEmptying(widths: Float64Array, from: number, to: number, emptyWidth: number, noise: number): number {
  let i = Math.max(0, from - 1);
  // Late fingers may still be shut from the grasp before.
  while (i < to && widths[i] < emptyWidth + noise) i++;
  for (let first = i, depth = 0; i < to; i++) {
    if (widths[i] >= emptyWidth) {
      first = i + 1;
      depth = 0;
      continue;
    }
    depth += emptyWidth - widths[i];
    if (depth > noise * Math.sqrt(i - first + 1)) return first;
  }
  return to;
}

/** A late gripper is steady at first too, but has not narrowed. */
function findSteady({ width, widthNoise }: Readings, from: number, to: number, limits: RuleLimits): Grasp["steady"] {
  const { hold, steadyWidth, emptyWidth } = limits;
  const origin = Math.max(0, from - 1);
  if (to - origin < 2) return null;
  const time = width.time.subarray(origin, to);
  const next = runningMedian(width.columns[0], origin, Math.max(1, Math.round(hold / 2 / width.period)));
  const smooth: number[] = [];
  let widest = 0;
  for (let i = 0, first = 0; i < time.length; i++) {
    smooth.push(next());
    widest = Math.max(widest, smooth[i]);
    if (smooth[i] >= widest - steadyWidth || smooth[i] < emptyWidth) first = i + 1;
    if (first > i || !lasts(time[first], time[i], hold)) continue;
    let [low, high, j] = [smooth[i], smooth[i], i];
    for (; j >= first; j--) {
      low = Math.min(low, smooth[j]);
      high = Math.max(high, smooth[j]);
      if (high - low > steadyWidth) break;
    }
    first = j + 1;
    if (!lasts(time[first], time[i], hold)) continue;
    if (!isCreeping(width, widthNoise, (time[first] + time[i]) / 2, limits)) return [time[first], time[i]];
    // Asking again at every reading would cost the square of the rate.
    first += Math.ceil((i - first) / 4);
  }
  return null;
}

export function findGrasps(readings: Readings, limits: RuleLimits): Grasp[] {
  const { command, width, widthNoise } = readings;
  const [widths] = width.columns;
  const noise = BEYOND_NOISE * widthNoise;
  return commandedGrasps(command).map(({ close, open }, g, all) => {
    const [start, release] = [close.latest, open.latest];
    const [from, released, to] = [start, release, all[g + 1]?.close.latest ?? NEVER].map((at) =>
      countBelow(width.time, at),
    );
    const opening = findOpening(widths, released, to, 2 * limits.steadyWidth + noise);
    // Late fingers go on closing after the command to open, so they are followed until they answer it.
    const emptying = findEmptying(widths, from, opening, limits.emptyWidth, noise);
    return {
      start,
      release,
      earliestRelease: open.time,
      opened: opening < to ? width.time[opening] : NEVER,
      steady: findSteady(readings, from, Math.min(emptying, released + 1), limits),
      emptied: emptying < opening ? momentOf(width, emptying, close.time) : null,
    };
  });
}
