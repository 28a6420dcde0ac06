import { createCache } from "../metrics/cache";
import { CALIBRATION, SPLITS, TEST, TRAIN } from "../run/episodes";
import type { Run } from "../run/run";
import { sliceAt, testedSlices } from "../run/slices";

/** In place of a column: the calibration episodes are a slice beside the test ones. */
export const BY_SPLIT = "split";
export const CALIBRATION_SLICE = SPLITS[CALIBRATION];

export interface SliceName {
  by: string;
  value: string;
}

export function sliceValues(run: Run, by: string): string[] {
  const { split } = run.episodes;
  if (by === BY_SPLIT) return [CALIBRATION, TEST].filter((own) => split.includes(own)).map((own) => SPLITS[own]);
  return testedSlices(run);
}

const sliced = createCache<Run | null>(Infinity);

/** The run with only this slice for its test set; null if it has none of it. Other episodes count as training ones. */
export function sliceOf(run: Run, { by, value }: SliceName): Run | null {
  return sliced(run, JSON.stringify([by, value]), () => {
    if (!sliceValues(run, by).includes(value)) return null;
    if (by === BY_SPLIT && value !== CALIBRATION_SLICE) return run;
    const split = run.episodes.split.map((own, e) => {
      if (by === BY_SPLIT) return own === CALIBRATION ? TEST : TRAIN;
      return own === TEST && sliceAt(run, e) !== value ? TRAIN : own;
    });
    return { ...run, episodes: { ...run.episodes, split } };
  });
}
