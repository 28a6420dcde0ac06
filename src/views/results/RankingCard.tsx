import type { MouseEvent } from "react";
import { counted, formatCount } from "../../formats/counts";
import { describeWindow, formatFigure, formatInterval } from "../../report/format";
import type { Overview, RankingReport } from "../../report/report-types";
import type { RankingResult } from "../../report/results-types";
import { useRun, useStore } from "../../state/context";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Measure, type Reading, Within } from "./Measure";

interface Props {
  monitor: string;
  result: RankingResult | undefined;
  summary: Overview | undefined;
  warnings: number;
}

function read({ auc, interval }: RankingReport, testId: string): Reading {
  const below = interval ? <Within text={formatInterval(interval)} /> : auc !== null && "every pair ties";
  return { figure: formatFigure(auc), below, testId };
}

/** Only the user may turn a score round: choosing its sign by the result would flatter it. */
function Reversed({ monitor }: { monitor: string }) {
  const logged = useRun().reading.monitors.find(({ name }) => name === monitor);
  const data = <ViewLink view="data">Data</ViewLink>;
  return (
    <p>
      <strong>It ranks successes above failures.</strong>{" "}
      {logged &&
        (logged.direction === "lower" ? (
          <>A low score is declared to mean failure; check that in {data}.</>
        ) : (
          <>If a low score means failure, declare that in {data}.</>
        ))}
    </p>
  );
}

function Meaning({ monitor, result, summary }: { monitor: string; result: RankingResult; summary: Overview }) {
  const window = useStore((state) => state.settings.window);
  const { ranking, ladder, timer } = result;
  if (ranking.auc === null) return <p>{ranking.reason}</p>;
  const { rankedTasks, tasks } = summary.counts;
  return (
    <>
      <p>
        AUC of episodes {describeWindow(window, summary.timeUnit)}, in{" "}
        {rankedTasks < tasks && `${formatCount(rankedTasks)} of `}
        {counted(tasks, "task")}.
      </p>
      {ranking.interval && ranking.interval[1] < 0.5 ? (
        <Reversed monitor={monitor} />
      ) : ranking.reason ? (
        <p className="muted">{ranking.reason}</p>
      ) : (
        <p className="muted">
          The usual pooled AUC is {formatFigure(ladder.pooledWhole)}, and the timer's{" "}
          {formatFigure(timer.ladder.pooledWhole)}.{" "}
          <ViewLink view="trap" className="nowrap">
            Why distrust it?
          </ViewLink>
        </p>
      )}
    </>
  );
}

export function RankingCard({ monitor, result, summary, warnings }: Props) {
  const { unregisteredMonitors } = useRun();
  const showWarnings = ({ currentTarget }: MouseEvent): void =>
    [...(currentTarget.closest(".view")?.querySelectorAll(".notices") ?? [])]
      .at(-1)
      ?.scrollIntoView({ block: "center" });
  const tags = (
    <>
      {unregisteredMonitors.includes(monitor) && <span className="badge warning">not registered</span>}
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
      {result && summary && <Meaning monitor={monitor} result={result} summary={summary} />}
    </Measure>
  );
}
