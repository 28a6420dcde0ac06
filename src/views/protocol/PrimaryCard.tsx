import { formatCount } from "../../formats/counts";
import type { Measure } from "../../protocol/schema";
import { formatDifference, formatInterval, formatP, qualifyComparison } from "../../report/format";
import { describeOutcome, HINGES, hinges, type PrimaryTest, type Verdict } from "../../report/primary-test";
import { MonitorName } from "../shared/MonitorName";
import { type Fact, Facts } from "./Facts";

const TONES: Record<Verdict, string> = {
  better: "tone-good",
  worse: "tone-bad",
  "no difference shown": "",
  "too few episodes": "tone-wary",
};

/** What "better" and "worse" mean. Each completes "The first …". */
const FINDINGS: Record<Measure, [better: string, worse: string]> = {
  ranking: ["tells failures from successes better", "tells failures from successes worse"],
  timing: ["alarms sooner in failures", "alarms later in failures"],
  lead: ["has a longer lead", "has a shorter lead"],
};

function meaningOf(verdict: Verdict, measure: Measure): string {
  if (verdict === "no difference shown")
    return "The run does not show a difference. That is no proof that there is none.";
  if (verdict === "too few episodes") {
    const failures = measure === "lead" ? "failures with an onset" : "failures";
    return `The test needs five ${failures} and five successes in tasks that have both, each from a different start.`;
  }
  const fairly = measure === "ranking" ? "" : ", although the later one may make as many false alarms";
  return `The first ${FINDINGS[measure][verdict === "better" ? 0 : 1]} than the second${fairly}.`;
}

function factsOf({ comparison, race, measure }: PrimaryTest): Fact[] {
  if (race) {
    const wins = measure === "lead" ? "has the longer lead" : "alarms sooner";
    return [
      [measure === "lead" ? "Failures with an onset" : "Failures", formatCount(race.failures)],
      [`The first ${wins}`, formatCount(race.first)],
      [`The second ${wins}`, formatCount(race.rivalFirst)],
      ["p, two-sided", race.p !== null && formatP(race.p)],
    ];
  }
  return [
    ["Difference in AUC", comparison && formatDifference(comparison.difference)],
    ["95% interval", comparison?.interval && formatInterval(comparison.interval, formatDifference)],
    ["p, two-sided", comparison?.interval && formatP(comparison.p)],
  ];
}

export function PrimaryCard({ test }: { test: PrimaryTest }) {
  const { monitor, against, measure, level, comparison, verdict, reason, withExcluded } = test;
  return (
    <div className="card columns protocol-card">
      <div className="stack protocol-card">
        <p>
          <MonitorName name={monitor} /> against {comparison?.againstChance ? "chance" : <MonitorName name={against} />}
        </p>
        <p className={`protocol-word ${verdict ? TONES[verdict] : ""}`} data-testid="primary-verdict">
          {verdict ?? "no verdict"}
        </p>
        <p>
          {[...new Set([verdict ? meaningOf(verdict, measure) : reason, ...qualifyComparison(comparison)])].join(" ")}
        </p>
        {withExcluded && (
          <p data-testid="primary-with-excluded">
            With the excluded episodes counted: {describeOutcome(withExcluded, measure)}.{" "}
            {hinges(test) && <strong className="tone-wary">{HINGES}</strong>}
          </p>
        )}
      </div>
      <Facts facts={[...factsOf(test), ["Level", String(level)]]} />
    </div>
  );
}
