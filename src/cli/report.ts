import { methodsParagraph } from "../export/methods";
import { formatTable, type TableFormat } from "../export/tables";
import { quote } from "../formats/refusal";
import { describeWindow, formatPercent } from "../report/format";
import { buildReport } from "../report/report";
import type { Report } from "../report/report-types";
import {
  caveats,
  hasLead,
  monitorTable,
  type ReportTable,
  reportLines,
  tableAsText,
  taskTable,
} from "../report/tables";
import { describePrimaryTest } from "../verify/verify";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { loadPaths } from "./read-paths";
import { settingsFor } from "./settings";
import { alignedTable, oneLine, print } from "./terminal";

type Format = (report: Report, byTask: boolean, primaryTest: string | null) => string;

/** The three measures in a table each, narrow enough for a terminal. */
const reportText: Format = (report, byTask, primaryTest) => {
  const { settings, timeUnit, protocol } = report;
  const section = (title: string, table: ReportTable): string =>
    `${oneLine(title)}\n${alignedTable(tableAsText(table))}`;
  return [
    reportLines(report).map(oneLine).join("\n"),
    section(
      `Ranking within tasks, ${describeWindow(settings.window, timeUnit)}`,
      monitorTable(report, ["auc", "versusTimer", "p", "pooled"]),
    ),
    byTask && section("Ranking by task", taskTable(report)),
    section(
      `False alarms over whole episodes, against a target of ${formatPercent(settings.alpha)}`,
      monitorTable(report, ["threshold", "falseAlarmRate", "falseAlarms", "caughtRate", "caught"]),
    ),
    hasLead(report) &&
      section(
        `Lead time, at those thresholds${protocol.leadExploratory ? " (exploratory)" : ""}`,
        monitorTable(report, ["medianLead", "forecast", "late", "missed"]),
      ),
    primaryTest && oneLine(primaryTest),
    caveats(report).map(oneLine).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
};

const table =
  (format: TableFormat): Format =>
  (report, byTask, primaryTest) =>
    formatTable(report, format, byTask, primaryTest);

const FORMATS = new Map<string, Format>([
  ["text", reportText],
  ["json", (report) => JSON.stringify(report, null, 2)],
  ["csv", table("csv")],
  ["markdown", table("markdown")],
  ["latex", table("latex")],
  ["methods", (report, _, primaryTest) => methodsParagraph(report, primaryTest)],
]);

export async function report(call: Call): Promise<void> {
  const name = flagOf(call, "format") ?? (hasFlag(call, "json") ? "json" : "text");
  const format = FORMATS.get(name);
  if (!format) throw new UsageError(`There is no format ${quote(name)}. Give ${[...FORMATS.keys()].join(", ")}.`);
  if (hasFlag(call, "json") && name !== "json") throw new UsageError("Give --json or --format, not both.");
  const run = await loadPaths(call.paths);
  print(format(buildReport(run, settingsFor(run, call)), hasFlag(call, "by-task"), describePrimaryTest(run)));
}
