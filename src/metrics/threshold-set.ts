import { groupBy } from "../basics/arrays";
import { CALIBRATION, type Episodes, TEST } from "../run/episodes";
import type { Run } from "../run/run";
import { createCache } from "./cache";
import type { HoldOut, Settings } from "./settings";

/** The successes that set thresholds. Filters do not touch them. */
export interface ThresholdSet {
  key: string;
  source: "calibration" | "held-out" | "test";
  /** In the run's order: by stream, task and id. */
  successes: number[];
  /** By episode: 1 for a test success that is taken out of the false-alarm rate. */
  heldOut: Uint8Array;
}

/** MurmurHash3's final mix: neighbouring integers give unrelated ones. */
export function mix(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

/** The draw depends on positions in the run, not on names, so an anonymous copy holds out the same episodes. */
function drawHeldOut(episodes: Episodes, successes: number[], { share, seed }: HoldOut): Uint8Array {
  const heldOut = new Uint8Array(episodes.count);
  groupBy(successes, (e) => episodes.task[e]).forEach((own, task) => {
    const key = mix(mix(seed + 1) + task);
    const lots = own.map((e, position) => ({ e, lot: mix(key + position) })).sort((a, b) => a.lot - b.lot);
    for (const { e } of lots.slice(0, Math.round(share * own.length))) heldOut[e] = 1;
  });
  return heldOut;
}

function selectSet(episodes: Episodes, holdOut: HoldOut | null, key: string): ThresholdSet {
  const split = episodes.split.includes(CALIBRATION) ? CALIBRATION : TEST;
  const successes: number[] = [];
  for (let e = 0; e < episodes.count; e++) if (episodes.split[e] === split && !episodes.failed[e]) successes.push(e);
  if (split === CALIBRATION || !holdOut) {
    return { key, source: split === TEST ? "test" : "calibration", successes, heldOut: new Uint8Array(episodes.count) };
  }
  const heldOut = drawHeldOut(episodes, successes, holdOut);
  return { key, source: "held-out", successes: successes.filter((e) => heldOut[e]), heldOut };
}

const sets = createCache<ThresholdSet>(2);

export function thresholdSetOf(run: Run, { holdOut }: Pick<Settings, "holdOut">): ThresholdSet {
  const key = holdOut ? `${holdOut.share}:${holdOut.seed}` : "";
  return sets(run, key, () => selectSet(run.episodes, holdOut, key));
}
