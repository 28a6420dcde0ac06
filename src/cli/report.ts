import { methodsParagraph } from "../export/methods";
import { formatTable } from "../export/tables";
import { quote } from "../formats/refusal";
import { buildReport } from "../report/report";
import type { Report } from "../report/report-types";
import type { Run } from "../run/run";
import { describePrimaryTest } from "../verify/verify";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { loadPaths } from "./read-paths";
import { reportText } from "./report-text";
import { settingsFor } from "./settings";
import { print } from "./terminal";

const FORMATS = new Map<string, (report: Report, byTask: boolean, run: Run) => string>([
  ["text", (report, byTask, run) => reportText(report, byTask, describePrimaryTest(run))],
  ["json", (report) => JSON.stringify(report, null, 2)],
  ["csv", (report, byTask) => formatTable(report, "csv", byTask)],
  ["markdown", (report, byTask) => formatTable(report, "markdown", byTask)],
  ["latex", (report, byTask) => formatTable(report, "latex", byTask)],
  ["methods", (report, _, run) => methodsParagraph(report, describePrimaryTest(run))],
]);

export async function report(call: Call): Promise<void> {
  const name = flagOf(call, "format") ?? (hasFlag(call, "json") ? "json" : "text");
  const format = FORMATS.get(name);
  if (!format) throw new UsageError(`There is no format ${quote(name)}. Give ${[...FORMATS.keys()].join(", ")}.`);
  if (hasFlag(call, "json") && name !== "json") throw new UsageError("Give --json or --format, not both.");
  const run = await loadPaths(call.paths);
  print(format(buildReport(run, settingsFor(run, call)), hasFlag(call, "by-task"), run));
}
