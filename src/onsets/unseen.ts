import { countBelow } from "../basics/arrays";
import type { RuleLimits } from "./limits";
import type { Moment } from "./onsets";
import type { Readings } from "./readings";
import { FEWEST_POSES } from "./slip";
import { lasts, median, type Track } from "./track";

type Steady = [from: number, held: number];

/** Closing fingers may push the object, so a distance from before they gripped must differ by this many limits. */
const PUSHED = 2;

/** The median of the few poses that end before index `to`; null if there are too few. */
function placeBefore({ time, columns }: Track, to: number): number[] | null {
  if (to < FEWEST_POSES || to > time.length) return null;
  return columns.map((column) => median(column.subarray(to - FEWEST_POSES, to)));
}

const placeAt = (track: Track, moment: number): number[] | null => placeBefore(track, countBelow(track.time, moment));

/** Over the first `axes` axes; NaN, which passes no limit, if a place is unknown. */
function apart(a: number[] | null, b: number[] | null, axes = 3): number {
  return a && b ? Math.hypot(...a.slice(0, axes).map((value, axis) => value - b[axis])) : Number.NaN;
}

/** The last sighting of the object in its place in the hand, if it was seen being carried; otherwise null. */
function lastCarried(
  { reach, hand }: Readings,
  reference: number,
  held: number,
  before: number,
  { slipDistance }: RuleLimits,
): number | null {
  for (let i = countBelow(reach.time, before) - 1; i >= 0 && reach.time[i] >= held; i--) {
    if (Math.abs(reach.columns[0][i] - reference) > slipDistance) continue;
    return apart(placeAt(hand, held), placeAt(hand, reach.time[i])) > slipDistance ? reach.time[i] : null;
  }
  return null;
}

/** The last reading before `moment` at which the fingers were at the held object's width. */
function lastGripped({ width }: Readings, steady: Steady, moment: number, { steadyWidth }: RuleLimits): number {
  const [from, held] = steady.map((at) => countBelow(width.time, at));
  const gripped = median(width.columns[0].subarray(from, held + 1));
  let i = countBelow(width.time, moment);
  while (i > held && !(width.columns[0][i] >= gripped - steadyWidth)) i--;
  return width.time[i];
}

/** Slow fingers pass `emptyWidth` long after a drop. With the tag lost, it may date from when they left the object. */
export function earliestDrop(
  readings: Readings,
  reference: number,
  steady: Steady,
  emptied: number,
  limits: RuleLimits,
): number {
  const seen = lastCarried(readings, reference, steady[1], emptied, limits);
  if (seen === null) return emptied;
  const from = Math.max(seen, lastGripped(readings, steady, emptied, limits));
  return lasts(from, emptied, Math.max(limits.hold, 2 * readings.reach.period)) ? from : emptied;
}

/** An object that was lost from sight on the way, and turns up beyond the hand's reach, may have fallen on the way. */
export function earliestLoss(
  readings: Readings,
  reference: number,
  held: number,
  release: number,
  limits: RuleLimits,
): number {
  const { object, hand, reach } = readings;
  const seen = lastCarried(readings, reference, held, release, limits);
  if (seen === null || !lasts(seen, release, Math.max(limits.hold, 2 * reach.period))) return release;
  const found = placeBefore(object, countBelow(object.time, release) + FEWEST_POSES);
  return apart(found, placeAt(hand, release), 2) > reference + limits.slipDistance ? seen : release;
}

/** With the tag hidden at the grip, the distance at its return is compared with where the object lay just before. */
export function slideBeforeSighting(
  { object, hand, reach }: Readings,
  reference: number,
  { start, release }: { start: number; release: number },
  [from, held]: Steady,
  { hold, slipDistance }: RuleLimits,
): Moment | null {
  const next = countBelow(reach.time, from);
  if (!(reach.time[next] > held && reach.time[next + FEWEST_POSES - 1] < release)) return null;
  const before = countBelow(object.time, from);
  if (!(object.time[before - 1] >= start - hold)) return null;
  const gripped = apart(placeBefore(object, before), placeAt(hand, held));
  return Math.abs(gripped - reference) > PUSHED * slipDistance ? { time: held, latest: reach.time[next] } : null;
}

/** Whether the tag was hidden for a hold or more right after the grip or right up to `moment`, so a slip could hide. */
export function hiddenBefore({ reach }: Readings, held: number, moment: number, { hold }: RuleLimits): boolean {
  const [from, to] = [held, moment].map((at) => countBelow(reach.time, at));
  const long = Math.max(hold, 2 * reach.period);
  if (from >= to) return lasts(held, moment, long);
  return lasts(held, reach.time[from], long) || lasts(reach.time[to - 1], moment, long);
}
