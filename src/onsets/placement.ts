import { countBelow } from "../basics/arrays";
import type { RuleLimits } from "./limits";
import { FEWEST_POSES } from "./slip";
import { highestSpeed } from "./stillness";
import { lasts, median, type Track } from "./track";

type Spot = [x: number, y: number];

/** An object is at rest while it stays within this share of `goalRadius`. */
const STILL = 0.25;
/** Among noisy poses a slow roll looks still over one hold, so it can take this many to show a rest. */
const HOLDS_AT_REST = 5;
/** The share of a brief rest's poses that may be bad. */
const MOST_STRAYS = 0.25;
const LOOKS_PER_HOLD = 4;
const FEWEST_GOAL_POSES = 5;

const apart = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function spotOf({ columns: [x, y] }: Track, from: number, to: number): Spot {
  return [median(x.subarray(from, to)), median(y.subarray(from, to))];
}

/** Where the poses that end at `to` begin, if they are to span `hold` and number at least `fewest`. */
function windowStart({ time }: Track, to: number, hold: number, fewest: number): number {
  return Math.max(0, Math.min(to - fewest, countBelow(time, time[to - 1] - hold)));
}

/** The goal is often hidden by what is put on it, so this takes its last sightings up to `moment`, or its first. */
export function goalSpot(goal: Track, moment: number, hold: number): Spot | null {
  const to = Math.min(goal.time.length, Math.max(FEWEST_GOAL_POSES, countBelow(goal.time, moment) + 1));
  return to === 0 ? null : spotOf(goal, windowStart(goal, to, hold, FEWEST_GOAL_POSES), to);
}

interface Rest {
  spot: Spot;
  time: number;
}

/** The first stretch of one hold, or of a few where noise needs them, whose poses rule out even a slow roll. */
function briefRest(object: Track, from: number, to: number, { hold, goalRadius }: RuleLimits): Rest | null {
  const {
    time,
    columns: [x, y],
  } = object;
  const step = Math.max(1, Math.floor(hold / LOOKS_PER_HOLD / object.period));
  for (let last = from + FEWEST_POSES - 1; last < to; last += step) {
    for (let holds = 1; holds < HOLDS_AT_REST; holds++) {
      let first = Math.min(last + 1 - FEWEST_POSES, countBelow(time, time[last] - holds * hold));
      if (!lasts(time[first], time[last], holds * hold)) first--;
      if (first < from) break;
      const spot = spotOf(object, first, last + 1);
      const near: number[] = [];
      for (let i = first; i <= last; i++) if (apart([x[i], y[i]], spot) <= STILL * goalRadius) near.push(i);
      if (near.length < (1 - MOST_STRAYS) * (last + 1 - first)) break;
      if (!lasts(time[near[0]], time[near[near.length - 1]], hold)) continue;
      if (highestSpeed(object, near) * HOLDS_AT_REST * hold <= STILL * goalRadius) return { spot, time: time[last] };
    }
  }
  return null;
}

/** The first place where the medians over one hold after another stay together. */
function lastingRest(object: Track, from: number, to: number, { hold, goalRadius }: RuleLimits): Rest | null {
  const recent: Spot[] = [];
  for (let first = from, i = from; i < to; i++) {
    if (i - first + 1 < FEWEST_POSES || !lasts(object.time[first], object.time[i], hold)) continue;
    recent.push(spotOf(object, first, i + 1));
    first = i + 1;
    if (recent.length > HOLDS_AT_REST) recent.shift();
    if (recent.length < HOLDS_AT_REST) continue;
    const spot: Spot = [median(recent.map(([x]) => x)), median(recent.map(([, y]) => y))];
    if (recent.every((other) => apart(other, spot) <= STILL * goalRadius)) return { spot, time: object.time[i] };
  }
  return null;
}

/** Where the last poses lie, if most of them lie together: those of the last hold, or else the last three. */
function finalRest(object: Track, from: number, to: number, { hold, goalRadius }: RuleLimits): Rest | null {
  const endsLog = to === object.time.length;
  if (to - from < FEWEST_POSES || !(endsLog || lasts(object.time[from], object.time[to - 1], hold))) return null;
  const [x, y] = object.columns;
  const starts = [Math.max(from, windowStart(object, to, hold, FEWEST_POSES)), ...(endsLog ? [to - FEWEST_POSES] : [])];
  for (const first of starts) {
    const spot = spotOf(object, first, to);
    let near = 0;
    for (let i = first; i < to; i++) if (apart([x[i], y[i]], spot) <= STILL * goalRadius) near++;
    if (2 * near > to - first) return { spot, time: object.time[to - 1] };
  }
  return null;
}

/**
 * How far from the goal a released object comes to rest, horizontally, before `until`; null if that was not seen.
 * It also stands still between late fingers, so the search starts once they have opened, where the log goes that far.
 */
export function restingDistance(
  { object, goal }: { object: Track; goal: Track },
  { release, opened }: { release: number; opened: number },
  until: number,
  limits: RuleLimits,
): number | null {
  const [released, freed, to] = [release, opened, until].map((moment) => countBelow(object.time, moment));
  const from = to - freed >= FEWEST_POSES ? freed : released;
  const lasting = lastingRest(object, from, to, limits);
  const sooner = briefRest(object, from, lasting ? countBelow(object.time, lasting.time) : to, limits);
  const rest = sooner ?? lasting ?? finalRest(object, from, to, limits);
  const target = rest && goalSpot(goal, rest.time, limits.hold);
  return rest && target && apart(rest.spot, target);
}
