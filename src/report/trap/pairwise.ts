import { cohortOf, type Outcomes } from "../../metrics/cohort";
import type { Placements } from "../../metrics/placements";
import { meanAuc, placementsOf } from "../../metrics/ranking";
import { monitorNamesOf, scorerOf } from "../../metrics/scorer";
import type { RankingSettings } from "../../metrics/settings";
import { holm } from "../../metrics/statistics";
import type { Run } from "../../run/run";
import { comparison, comparisonReport } from "../rankings";
import type { ComparisonReport } from "../report-types";

export interface PairwiseRow extends ComparisonReport {
  /** Null for all ranked tasks together. */
  task: string | null;
  failures: number;
  successes: number;
  aucs: [number, number];
  adjustedP: number | null;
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
  const rivals = monitorNamesOf(run).filter((name) => name !== chosen.second);
  const overall = holm(rivals.map((name) => comparison(run, settings, name, chosen.second)?.p ?? null));
  const tasks =
    cohort.ranked.length > 1 ? cohort.ranked.map(({ name }, t) => rowOf(name, [first[t]], [second[t]])) : [];
  const perTask = holm(tasks.map(({ p }) => p));
  return [
    { ...rowOf(null, first, second), adjustedP: overall[rivals.indexOf(chosen.first)] ?? null },
    ...tasks.map((row, t) => ({ ...row, adjustedP: perTask[t] })),
  ];
}
