import type { RankingSettings } from "../metrics/settings";
import { type Run, TIMER } from "../run/run";
import { rankingFinding } from "./answer";
import { comparison, standingOf } from "./comparisons";
import { formatFigure, listAll } from "./format";
import { overallRanking } from "./rankings";
import type { Standing } from "./report-types";

/** The windows that length cannot leak into. */
const FAIR = [
  ["shortest-success", "the shortest success"],
  ["matched-pairs", "matched pairs"],
  ["shortest-episode", "the shortest episode"],
] as const;

const conclusion = (standing: Standing): Standing => (standing === "one-of-many" ? "unclear" : standing);

/** Whether another window would change the finding, as a sentence; null where there is nothing to compare. */
export function otherWindows(run: Run, settings: RankingSettings, monitor: string): string | null {
  const own = standingOf(run, settings, monitor);
  if (own === null || own === "too-few" || own === "in-progress") return null;
  const others = FAIR.filter(([window]) => window !== settings.window).map(([window, name]) => {
    const under = { ...settings, window };
    const standing = standingOf(run, under, monitor) as Standing;
    const finding = rankingFinding({ versusTimer: comparison(run, under, monitor, TIMER) }, standing);
    const figure = `${formatFigure(overallRanking(run, under, monitor).auc)} by ${name}`;
    return { differs: conclusion(standing) !== conclusion(own), figure, finding };
  });
  const other = others.find(({ differs }) => differs);
  return other
    ? `Another window changes the conclusion: ${other.figure} (${other.finding.toLowerCase()}).`
    : `Other windows give the same finding: ${listAll(others.map(({ figure }) => figure))}.`;
}
