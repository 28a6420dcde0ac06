import { counted } from "../../formats/counts";
import { describeProblem } from "../../formats/refusal";
import { describeWindow, formatFigure, formatInterval } from "../../report/format";
import type { Report } from "../../report/report-types";
import type { Manifest } from "../../run/manifest";
import type { Trial } from "../../state/runs";
import { Notices } from "../shared/Notices";
import { Table } from "../shared/Table";
import { QuestionCard } from "./QuestionCard";

const SHOWN_PROBLEMS = 2;

function Figures({ report, onChange }: { report: Report; onChange(draft: Manifest): void }) {
  const { counts, monitors, monitorNames, settings, streams } = report;
  return (
    <>
      <p>
        {counted(counts.episodes, "test episode")} in {counted(counts.tasks, "task")} and{" "}
        {counted(streams.length, "stream")}: {counted(counts.successes, "success")},{" "}
        {counted(counts.failures, "failure")}.{report.origin === "simulated" && " Simulated."}
      </p>
      <Table
        label="Rankings under this mapping"
        rows={monitorNames}
        rowKey={(name) => name}
        columns={[
          { header: "Monitor", cell: (name) => name },
          { header: "Ranking", numeric: true, cell: (name) => formatFigure(monitors[name].ranking.auc) },
          { header: "95% interval", numeric: true, cell: (name) => formatInterval(monitors[name].ranking.interval) },
        ]}
      />
      <p className="muted">Within tasks, {describeWindow(settings.window, report.timeUnit)}.</p>
      <Notices notices={report.notices.filter(({ level }) => level === "warning")} onOffer={onChange} />
    </>
  );
}

/** What the draft would give. */
export function Preview({ trial, onChange }: { trial: Trial; onChange(draft: Manifest): void }) {
  if ("report" in trial) return <Figures report={trial.report} onChange={onChange} />;
  const { problems, question, reading } = trial.refused;
  return (
    <>
      {question && reading && <QuestionCard question={question} reading={reading} onAnswer={onChange} />}
      <strong>This mapping would be refused.</strong>
      {problems
        .slice(0, SHOWN_PROBLEMS)
        .map(describeProblem)
        .map((text) => (
          <p key={text}>{text}</p>
        ))}
    </>
  );
}
