import { compareNames, unique } from "../basics/arrays";
import { TEST } from "./episodes";
import type { Run } from "./run";

const BLANK = "(blank)";

/** An episode's value in the column that its study slices by. */
export const sliceAt = ({ slices }: Run, e: number): string => slices?.values[e] || BLANK;

/** Those values among the test episodes; none where the run has no such column. */
export function testedSlices(run: Run): string[] {
  const { split } = run.episodes;
  const tested = run.slices ? [...split.keys()].filter((e) => split[e] === TEST) : [];
  return unique(tested.map((e) => sliceAt(run, e))).sort(compareNames);
}
