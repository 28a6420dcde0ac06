import { counted, formatCount } from "../formats/counts";
import type { RaceOutcome } from "../metrics/race";
import type { Measure } from "../protocol/schema";
import { baselineName, describeComparison, describeP } from "./format";
import type { ComparisonReport } from "./report-types";

export type Verdict = "better" | "worse" | "no difference shown" | "too few episodes";

/** A test of rankings has a `comparison`, and one of timing or lead a `race`. */
export interface TestOutcome {
  comparison: ComparisonReport | null;
  race: RaceOutcome | null;
  verdict: Verdict | null;
  /** Why there is no verdict. */
  reason: string | null;
}

/** The one comparison that a protocol names, of a run's monitors or of a study's methods. */
export interface PrimaryTest extends TestOutcome {
  monitor: string;
  against: string;
  measure: Measure;
  level: number;
  /** The same test with the excluded episodes counted. Null unless one of them has a log. */
  withExcluded: TestOutcome | null;
}

export const untested = (reason: string): TestOutcome => ({ comparison: null, race: null, verdict: null, reason });

export function verdictOf(result: Pick<ComparisonReport, "difference" | "p"> | null, level: number): Verdict {
  if (result === null || result.p === null) return "too few episodes";
  if (result.p >= level) return "no difference shown";
  return result.difference > 0 ? "better" : "worse";
}

/** The figures, with their verdict unless there is a reason to give none. */
export function judged(
  { comparison = null, race = null }: Partial<Pick<TestOutcome, "comparison" | "race">>,
  level: number,
  reason: string | null,
): TestOutcome {
  const result = race ? { difference: race.first - race.rivalFirst, p: race.p } : comparison;
  return { comparison, race, verdict: reason ? null : verdictOf(result, level), reason };
}

/** Completes "a test of …". */
export const MEASURE_WORDS: Record<Measure, string> = {
  ranking: "which ranks failures higher",
  timing: "which alarms first",
  lead: "which has the longer lead",
};

function describeRace({ failures, first, rivalFirst, p }: RaceOutcome, measure: Measure): string {
  const [ahead, behind] = measure === "lead" ? ["longer", "shorter"] : ["first", "later"];
  const among = `${counted(failures, "failure")}${measure === "lead" ? " with an onset" : ""}`;
  const counts = `${ahead} in ${formatCount(first)} and ${behind} in ${formatCount(rivalFirst)} of ${among}`;
  return p === null ? counts : `${counts}, ${describeP(p)}`;
}

/** better (difference in AUC +0.463, …) */
export function describeOutcome({ comparison, race, verdict }: TestOutcome, measure: Measure): string {
  const figures = race ? describeRace(race, measure) : comparison && describeComparison(comparison);
  return `${verdict ?? "no verdict"}${figures ? ` (${figures})` : ""}`;
}

export const HINGES = "The verdict depends on the exclusions.";

export const hinges = ({ verdict, withExcluded }: PrimaryTest): boolean =>
  verdict !== null && withExcluded !== null && withExcluded.verdict !== verdict;

export function describeTest(test: PrimaryTest): string {
  const { monitor, against, measure, level, comparison, reason, withExcluded } = test;
  const kind = measure === "ranking" ? "" : ` of ${MEASURE_WORDS[measure]}`;
  const subject = `Primary test${kind}, ${monitor} against ${baselineName(comparison, against)} at level ${level}`;
  return [
    `${subject}, under the protocol's settings: ${describeOutcome(test, measure)}.`,
    reason,
    withExcluded && `With the excluded episodes counted: ${describeOutcome(withExcluded, measure)}.`,
    hinges(test) && HINGES,
  ]
    .filter(Boolean)
    .join(" ");
}
