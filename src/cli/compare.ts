import { formatComparison } from "../export/study-tables";
import { type ListedEpisodes, listEpisodes, listMethods, twoMethodsIn, wishesToCompare } from "../library/compare";
import { formatNumber, withUnit } from "../report/format";
import { compareMethods } from "../study/comparison";
import { comparisonGrids, comparisonNotes } from "../study/comparison-grid";
import type { MethodComparison } from "../study/comparison-types";
import { type Call, flagOf, formatOf, hasFlag, UsageError } from "./call";
import { loadStudy, settingsOfStudy } from "./read-study";
import { FORMATS, gridText } from "./table";
import { alignedTable, oneLine, print } from "./terminal";

function episodesText({ benchmark, sources, episodes }: ListedEpisodes, comparison: MethodComparison): string {
  const unit = comparison.benchmarks.find((own) => own.benchmark === benchmark)?.timeUnit;
  const repeats = [...new Set(sources?.flatMap(({ repeat }) => repeat ?? []))];
  const title = `Episodes that only one gets right, on ${benchmark}${repeats.length > 0 ? `, repeat ${repeats.join(" and ")}` : ""}`;
  const hasStreams = episodes.some(({ key }) => key.stream !== "all");
  const rows = episodes.map(({ key, failed, right, alarm, end }) => [
    key.task,
    hasStreams ? `${key.episode} (${key.stream})` : key.episode,
    failed ? "failure" : "success",
    comparison[right],
    ...[alarm, end].map(formatNumber),
  ]);
  const header = ["Task", "Episode", "Outcome", "Right", withUnit("Alarm", unit), withUnit("End", unit)];
  return `${oneLine(title)}\n${rows.length > 0 ? alignedTable({ header, rows }) : "  None."}`;
}

export async function compare(call: Call): Promise<void> {
  const format = formatOf(call, FORMATS);
  const [byTask, lists] = [hasFlag(call, "by-task"), hasFlag(call, "episodes")];
  if (lists && format !== "text" && format !== "json") throw new UsageError("--episodes goes with text or JSON.");
  const named = { method: flagOf(call, "method"), against: flagOf(call, "against") };
  const study = await loadStudy(call.paths, wishesToCompare(named));
  const settings = settingsOfStudy(study, call);
  const two = twoMethodsIn(study, named);
  if (!two) throw new UsageError(`Name the two with --method and --against, among ${listMethods(study)}.`);
  const comparison = compareMethods(study, settings, two);
  const listed = lists ? listEpisodes(study, settings, comparison) : [];
  if (format === "json")
    return print(JSON.stringify({ ...comparison, ...(lists && { disagreements: listed }) }, null, 2));
  if (format !== "text") return print(formatComparison(comparison, byTask, format));
  const [answer, ...notes] = comparisonNotes(comparison).map(oneLine);
  const tables = [
    ...comparisonGrids(comparison, byTask).map(gridText),
    ...listed.map((own) => episodesText(own, comparison)),
  ];
  print([answer, ...tables, notes.join("\n")].join("\n\n"));
}
