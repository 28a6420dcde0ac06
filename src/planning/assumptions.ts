// What is assumed where nothing is stated. It is apart from the simulation, so that the page need not load that.

import type { Expected } from "../protocol/schema";
import { TIMER } from "../run/run";

export const USUAL_POWER = 0.8;
export const USUAL_CORRELATION = 0.5;

/** Of tasks, of a task's episodes, and of calibration successes. */
export const MOST_PLANNED = 100_000;

/** A fair monitor, on a policy that fails now and then. */
export const usualExpected = (against: string): Expected => ({
  failureRate: 0.3,
  auc: 0.75,
  ...(against !== TIMER && { againstAuc: 0.65, correlation: USUAL_CORRELATION }),
});
