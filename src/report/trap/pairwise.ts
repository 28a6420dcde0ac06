import { cohortOf, type Outcomes } from "../../metrics/cohort";
import type { Placements } from "../../metrics/placements";
import { meanAuc, placementsOf } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import type { RankingSettings } from "../../metrics/settings";
import type { Run } from "../../run/run";
import { adjust, comparisonReport, comparisonsWith } from "../rankings";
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
  const [first, second] = [chosen.first, chosen.second].map((name) =>
    placementsOf(scorerOf(run, name), cohort, settings.window),
  );
  const rowOf = (task: string | null, a: Placements[], b: Placements[]) => {
    const total = (outcome: keyof Outcomes): number => a.reduce((sum, own) => sum + own[outcome].length, 0);
    const aucs: [number, number] = [meanAuc(a, weighting), meanAuc(b, weighting)];
    return {
      task,
      failures: total("failures"),
      successes: total("successes"),
      aucs,
      ...comparisonReport(a, b, weighting),
    };
  };
  const pHolm = comparisonsWith(run, settings, chosen.second).get(chosen.first)?.pHolm ?? null;
  const tasks =
    cohort.ranked.length > 1 ? cohort.ranked.map(({ name }, t) => rowOf(name, [first[t]], [second[t]])) : [];
  return [{ ...rowOf(null, first, second), pHolm }, ...adjust(tasks)];
}
