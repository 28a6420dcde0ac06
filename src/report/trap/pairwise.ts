import { cohortOf, type Outcomes } from "../../metrics/cohort";
import { meanAuc, type PlacedTask, placementsOf } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import type { RankingSettings } from "../../metrics/settings";
import type { Run } from "../../run/run";
import { adjust, baselineOf, comparisonsWith } from "../comparisons";
import type { AdjustedComparison } from "../report-types";

export interface PairwiseRow extends AdjustedComparison {
  /** Null for all ranked tasks together. */
  task: string | null;
  failures: number;
  successes: number;
  aucs: [number, number];
}

/**
 * The overall row, then one for each ranked task. The overall p is adjusted over all monitors that could be held
 * against `second`, as on the Results view; a task's p over the tasks.
 */
export function pairwise(
  run: Run,
  settings: RankingSettings,
  chosen: { first: string; second: string },
): PairwiseRow[] {
  const [cohort, { weighting }] = [cohortOf(run, settings), settings];
  if (cohort.ranked.length === 0) return [];
  const first = placementsOf(scorerOf(run, chosen.first), cohort, settings.window);
  const { tasks: second, compare } = baselineOf(run, settings, chosen.second);
  const rowOf = (task: string | null, a: PlacedTask[], b: PlacedTask[]) => {
    const total = (outcome: keyof Outcomes): number => a.reduce((sum, own) => sum + own[outcome].length, 0);
    const aucs: [number, number] = [meanAuc(a, weighting), meanAuc(b, weighting)];
    return {
      task,
      failures: total("failures"),
      successes: total("successes"),
      aucs,
      ...compare(a, b),
    };
  };
  const overall = comparisonsWith(run, settings, chosen.second).get(chosen.first);
  const tasks =
    cohort.ranked.length > 1 ? cohort.ranked.map(({ name }, t) => rowOf(name, [first[t]], [second[t]])) : [];
  return [{ ...adjust([rowOf(null, first, second)])[0], ...overall }, ...adjust(tasks)];
}
