import { latexParagraph } from "../export/latex/text";
import { methodsParagraph } from "../export/methods";
import { formatTable, type TableFormat } from "../export/tables";
import { scorerOf } from "../metrics/scorer";
import { loadPaths } from "../node/read-paths";
import { statementText } from "../report/answer";
import { describeWindow, formatPercent } from "../report/format";
import { buildReport } from "../report/report";
import type { Report } from "../report/report-types";
import {
  footnotes,
  hasLead,
  hasTiming,
  monitorTable,
  type ReportTable,
  reportLines,
  tableAsText,
  taskTable,
} from "../report/tables";
import type { Run } from "../run/run";
import { opening } from "../verify/grounds";
import { describePrimaryTest } from "../verify/verify";
import { type Call, flagOf, formatOf, hasFlag } from "./call";
import { settingsFor } from "./settings";
import { alignedTable, oneLine, print } from "./terminal";

/** `monitor` is the one that the text answers for, if one was asked for. */
type Format = (run: Run, report: Report, options: { byTask: boolean; monitor?: string }) => string;

const lines = (texts: string[]): string => texts.map(oneLine).join("\n");

/** The answer in words, then the three measures in a table each, narrow enough for a terminal. */
const reportText: Format = (run, report, { byTask, monitor }) => {
  const { answer, under } = opening(run, report, monitor);
  const { settings, timeUnit, protocol } = report;
  const section = (title: string, table: ReportTable): string =>
    `${oneLine(title)}\n${alignedTable(tableAsText(table))}`;
  return [
    lines([`${report.name} (${report.origin})`, ...answer.map(statementText)]),
    lines(under),
    lines(reportLines(report)),
    section(
      `Ranking within tasks, ${describeWindow(settings.window, timeUnit)}`,
      monitorTable(report, ["auc", "versusTimer", "p", "pooled"]),
    ),
    byTask && section("Ranking by task", taskTable(report)),
    section(
      `False alarms over whole episodes, against a target of ${formatPercent(settings.alpha)}`,
      monitorTable(report, ["threshold", "falseAlarmRate", "falseAlarms", "caughtRate", "caught"]),
    ),
    hasTiming(report) &&
      section(
        "Alarm timing at those thresholds, against an equally cautious timer",
        monitorTable(report, ["first", "timerFirst", "sooner", "medianAlarm", "timerMedianAlarm"]),
      ),
    hasLead(report) &&
      section(
        `Lead time, at those thresholds${protocol.leadExploratory ? " (exploratory)" : ""}`,
        monitorTable(report, ["medianLead", "forecast", "late", "missed"]),
      ),
    lines(footnotes(report)),
  ]
    .filter(Boolean)
    .join("\n\n");
};

const table =
  (format: TableFormat): Format =>
  (run, report, { byTask }) =>
    formatTable(report, format, byTask, describePrimaryTest(run));

const FORMATS = new Map<string, Format>([
  ["text", reportText],
  ["json", (_, report) => JSON.stringify(report, null, 2)],
  ["csv", table("csv")],
  ["markdown", table("markdown")],
  ["latex", table("latex")],
  ["methods", (run, report) => methodsParagraph(report, describePrimaryTest(run))],
  ["methods-latex", (run, report) => latexParagraph(methodsParagraph(report, describePrimaryTest(run)))],
]);

export async function report(call: Call): Promise<void> {
  const format = FORMATS.get(formatOf(call, [...FORMATS.keys()])) as Format;
  const run = await loadPaths(call.paths);
  const monitor = flagOf(call, "monitor");
  // Refuses a monitor that the run lacks.
  if (monitor !== undefined) scorerOf(run, monitor);
  print(format(run, buildReport(run, settingsFor(run, call)), { byTask: hasFlag(call, "by-task"), monitor }));
}
