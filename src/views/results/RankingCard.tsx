import { counted, formatCount } from "../../formats/counts";
import { describeWindow, formatDifference, formatFigure, formatInterval } from "../../report/format";
import type { ComparisonReport, RankingReport, Summary } from "../../report/report-types";
import type { RankingResult } from "../../report/results-types";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Measure, type Reading } from "./Measure";
import { Within } from "./Within";

interface Props {
  monitor: string;
  result: RankingResult | undefined;
  summary: Summary | undefined;
  warnings: number;
}

function read({ auc, interval }: RankingReport, testId: string): Reading {
  const below = interval ? <Within text={formatInterval(interval)} /> : auc !== null && "every pair ties";
  return { figure: formatFigure(auc), below, testId };
}

function AgainstTimer({ difference, interval, reason }: ComparisonReport) {
  const side = interval && (interval[0] > 0 ? "above" : interval[1] < 0 ? "below" : "on both sides of");
  return (
    <p>
      <strong>{formatDifference(difference)} against the timer</strong>
      {interval ? `; its interval, ${formatInterval(interval, formatDifference)}, lies ${side} zero.` : `. ${reason}`}
    </p>
  );
}

function Meaning({ result: { ranking, ladder, versusTimer }, summary }: { result: RankingResult; summary: Summary }) {
  if (ranking.auc === null) return <p>{ranking.reason}</p>;
  const { rankedTasks, tasks } = summary.counts;
  return (
    <>
      <p>
        AUC: how often a failure outscores a success of its task,{" "}
        {describeWindow(summary.settings.window, summary.timeUnit)}, in{" "}
        {rankedTasks < tasks && `${formatCount(rankedTasks)} of `}
        {counted(tasks, "task")}.
      </p>
      {versusTimer && <AgainstTimer {...versusTimer} />}
      {ranking.reason ? (
        <p className="muted">{ranking.reason}</p>
      ) : (
        <p className="muted">
          The usual pooled AUC is {formatFigure(ladder.pooledWhole)}. <ViewLink view="trap">Why distrust it?</ViewLink>
        </p>
      )}
    </>
  );
}

export function RankingCard({ monitor, result, summary, warnings }: Props) {
  const showWarnings = (): void => document.getElementById("notices")?.scrollIntoView({ block: "center" });
  const tags = (
    <>
      {summary?.protocol.unregisteredMonitors.includes(monitor) && (
        <span className="badge warning">not registered</span>
      )}
      {warnings > 0 && (
        <button type="button" className="badge warning" onClick={showWarnings}>
          {counted(warnings, "warning")}
        </button>
      )}
      <span className="badge">unaffected by threshold</span>
    </>
  );
  return (
    <Measure
      label="Ranking"
      title={<Term name="ranking">Ranking</Term>}
      tags={tags}
      monitor={monitor}
      readings={result && [read(result.ranking, "ranking-auc"), read(result.timer.ranking, "timer-auc")]}
    >
      {result && summary && <Meaning result={result} summary={summary} />}
    </Measure>
  );
}
