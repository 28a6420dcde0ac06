import { formatDifference, formatInterval, formatP, qualifyComparison } from "../../report/format";
import type { PrimaryTest, Verdict } from "../../report/primary-test";
import { MonitorName } from "../shared/MonitorName";
import { Facts } from "./Facts";

const MEANINGS: Record<Verdict, [tone: string, sentence: string]> = {
  better: ["tone-good", "The first tells failures from successes better than the second."],
  worse: ["tone-bad", "The first tells failures from successes worse than the second."],
  "no difference shown": ["", "The run does not show a difference. That is no proof that there is none."],
  "too few episodes": [
    "tone-wary",
    "The test needs five failures and five successes in tasks that have both, each from a different start.",
  ],
};

export function PrimaryCard({ test }: { test: PrimaryTest }) {
  const { monitor, against, level, comparison, verdict, reason } = test;
  const [tone, sentence] = verdict ? MEANINGS[verdict] : ["", reason];
  return (
    <div className="card columns protocol-card">
      <div className="stack protocol-card">
        <p>
          <MonitorName name={monitor} /> against {comparison?.againstChance ? "chance" : <MonitorName name={against} />}
        </p>
        <p className={`protocol-word ${tone}`} data-testid="primary-verdict">
          {verdict ?? "no verdict"}
        </p>
        <p>{[...new Set([sentence, ...qualifyComparison(comparison)])].join(" ")}</p>
      </div>
      <Facts
        facts={[
          ["Difference in AUC", comparison && formatDifference(comparison.difference)],
          ["95% interval", comparison?.interval && formatInterval(comparison.interval, formatDifference)],
          ["p, two-sided", comparison?.interval && formatP(comparison.p)],
          ["Level", String(level)],
        ]}
      />
    </div>
  );
}
