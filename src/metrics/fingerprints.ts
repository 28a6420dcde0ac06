// Tells whether a saved threshold is being tried on the very episodes that set it. Ids cannot tell: they start over
// each day, and an anonymous export changes them. So an episode is known by its scores.

import { TEST } from "../run/episodes";
import type { Monitor, Run } from "../run/run";
import type { Series } from "../run/series";
import { createCache } from "./cache";
import { mix, type ThresholdSet } from "./threshold-set";

/** Scores that change less often than this may be the same in another episode by chance. */
const FEWEST_CHANGES = 8;
/** So may any, if more than this share of the episodes that set the threshold repeat one another. */
const MOST_REPEATS = 0.05;

const bytes = new DataView(new ArrayBuffer(8));

/** 48 bits, as 12 hexadecimal digits. Files keep it, so it must never change. */
function fingerprintOf({ start, stop, value }: Series, e: number): string {
  let [a, b] = [1, 2];
  for (let i = start[e]; i < stop[e]; i++) {
    if (Number.isNaN(value[i])) continue;
    // Adding 0 turns -0 into 0.
    bytes.setFloat64(0, value[i] + 0);
    a = mix(a ^ bytes.getUint32(0)) + b;
    b = mix(b ^ bytes.getUint32(4)) + mix(a);
  }
  return [a, b].map((half) => (mix(half) >>> 8).toString(16).padStart(6, "0")).join("");
}

/** Sorted, so that they say nothing of the episodes' names or order. */
export const fingerprintsOf = ({ score }: Monitor, episodes: number[]): string =>
  episodes
    .map((e) => fingerprintOf(score, e))
    .sort()
    .join(" ");

function isDetailed({ start, stop, value }: Series, e: number): boolean {
  let [changes, latest] = [0, Number.NaN];
  for (let i = start[e]; i < stop[e] && changes < FEWEST_CHANGES; i++) {
    if (Number.isNaN(value[i])) continue;
    changes += Number(value[i] !== latest);
    latest = value[i];
  }
  return changes >= FEWEST_CHANGES;
}

function findSeen({ episodes }: Run, { score, saved }: Monitor, heldOut: Uint8Array): Uint8Array {
  const listed = saved?.fingerprints?.match(/\w+/g) ?? [];
  const left = new Map<string, number>();
  for (const print of listed) left.set(print, (left.get(print) ?? 0) + 1);
  const seldomRepeat = left.size >= (1 - MOST_REPEATS) * listed.length;
  /** Each listed fingerprint stands for one episode. */
  const claim = (e: number): boolean => {
    const print = fingerprintOf(score, e);
    const count = left.get(print) ?? 0;
    left.set(print, count - 1);
    return count > 0;
  };
  const successes = [...episodes.failed.keys()].filter((e) => !episodes.failed[e]);
  const isCounted = (e: number): boolean => episodes.split[e] === TEST && !heldOut[e];
  const unclaimed = listed.length - successes.filter((e) => !isCounted(e) && claim(e)).length;
  const counted = successes.filter(isCounted);
  const matches = counted.filter(claim);
  // Plain scores match by chance, so they count only where one set of episodes lies wholly within the other.
  const isWithin = matches.length === Math.min(unclaimed, counted.length);
  const seen = new Uint8Array(episodes.count);
  for (const e of matches) seen[e] = Number(isWithin || (seldomRepeat && isDetailed(score, e)));
  return seen;
}

const seen = createCache<Uint8Array>(2);

/** By episode: 1 for a success that counts toward the false-alarm rate, and also set the monitor's saved threshold. */
export const seenBefore = (run: Run, monitor: Monitor, { key, heldOut }: ThresholdSet): Uint8Array =>
  seen(monitor, key, () => findSeen(run, monitor, heldOut));
