import { baselineName, describeComparison } from "./format";
import type { ComparisonReport } from "./report-types";

export type Verdict = "better" | "worse" | "no difference shown" | "too few episodes";

/** The one comparison that a protocol names, of a run's monitors or of a study's methods. */
export interface PrimaryTest {
  monitor: string;
  against: string;
  level: number;
  comparison: ComparisonReport | null;
  verdict: Verdict | null;
  /** Why there is no verdict. */
  reason: string | null;
}

export function verdictOf(result: Pick<ComparisonReport, "difference" | "p"> | null, level: number): Verdict {
  if (result === null || result.p === null) return "too few episodes";
  if (result.p >= level) return "no difference shown";
  return result.difference > 0 ? "better" : "worse";
}

export function describeTest({ monitor, against, level, comparison, verdict, reason }: PrimaryTest): string {
  const subject = `Primary test, ${monitor} against ${baselineName(comparison, against)} at level ${level}`;
  const outcome = `${verdict ?? "no verdict"}${comparison ? ` (${describeComparison(comparison)})` : ""}`;
  return `${subject}, under the protocol's settings: ${outcome}.${reason ? ` ${reason}` : ""}`;
}
