import { wilson, Z } from "../metrics/statistics";
import type { Expected } from "../protocol/schema";
import { USUAL_CORRELATION } from "./assumptions";
import type { Draws } from "./draws";

/** The truth that one simulated suite comes from. */
export interface World {
  /** The second is null for the timer, which ties every pair. */
  aucs: [number, number | null];
  correlation: number;
  failureRate(task: number): number;
}

/** The truth that a share of `size` trials lies `z` standard errors under: Wilson's bound for that z. */
const truthBehind = (share: number, size: number, z: number): number =>
  wilson(share, size * (Z / z) ** 2)[Number(z > 0)];

/** A pilot's task is worth so many episodes at the overall rate besides its own, so that none is sure never to fail. */
const BORROWED = 2;

/** Stated figures are taken for the truth. A pilot's may have been lucky, so each suite draws a truth that fits them. */
export function drawWorld(expected: Expected, draws: Draws): World {
  const { failureRate, auc, againstAuc = null, correlation = USUAL_CORRELATION, pilot } = expected;
  if (!pilot) return { aucs: [auc, againstAuc], correlation, failureRate: () => failureRate };
  const luck = draws.normal();
  const rivalLuck = luckShared(correlation) * luck + Math.sqrt(1 - luckShared(correlation) ** 2) * draws.normal();
  return {
    aucs: [
      truthBehind(auc, pilot.worth[0], luck),
      againstAuc === null ? null : truthBehind(againstAuc, pilot.worth[1], rivalLuck),
    ],
    correlation,
    failureRate(task) {
      const [failures, successes] = pilot.tasks[task % pilot.tasks.length];
      const size = failures + successes + BORROWED;
      return truthBehind((failures + BORROWED * failureRate) / size, size, draws.normal());
    },
  };
}

/** Two AUCs' errors go together as the ranks of their normal peaks do. These two turn one correlation into the other. */
const luckShared = (ofPeaks: number): number => (6 / Math.PI) * Math.asin(ofPeaks / 2);
export const correlationOfPeaks = (ofAucs: number): number => 2 * Math.sin((Math.PI * ofAucs) / 6);
