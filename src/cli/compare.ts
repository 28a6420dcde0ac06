import { listSome } from "../basics/arrays";
import { formatComparison } from "../export/study-tables";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { formatNumber, withUnit } from "../report/format";
import { TIMER } from "../run/run";
import { compareMethods } from "../study/comparison";
import { comparisonGrids, comparisonNotes } from "../study/comparison-grid";
import type { Disagreements, MethodComparison, TwoMethods } from "../study/comparison-types";
import { disagreements } from "../study/disagreements";
import { withSwapped } from "../study/edits";
import { layoutOf } from "../study/layout";
import type { StudyLoader } from "../study/loader";
import type { Study, StudyPlan } from "../study/study";
import { type Call, flagOf, formatOf, hasFlag, UsageError } from "./call";
import { loadStudy, settingsOfStudy } from "./read-study";
import { FORMATS, gridText } from "./table";
import { alignedTable, oneLine, print } from "./terminal";

/** Two methods need no naming, and one is held against the timer. */
function chosenIn(study: Study, call: Call): TwoMethods {
  const { methods } = layoutOf(study);
  const [named, against] = [flagOf(call, "method"), flagOf(call, "against")];
  const others = methods.filter((name) => name !== named && name !== against);
  const first =
    named ?? (others.length === 1 || (others.length === 2 && against === undefined) ? others.shift() : undefined);
  if (first !== undefined) return { first, second: against ?? (others.length === 1 ? others[0] : TIMER) };
  throw new UsageError(
    `Name the two with --method and --against, among ${listSome([...methods, TIMER].map(quote), 12)}.`,
  );
}

/** Whoever compares two runs of one monitor means them as methods, even on rollouts of their own. */
async function asMethods(study: Study, loader: StudyLoader): Promise<StudyPlan | null> {
  const { methods, benchmarks } = layoutOf(study);
  const isUnsorted =
    methods.length === 1 && benchmarks.length === 2 && study.plan.runs.every(({ labels }) => !labels.method);
  return isUnsorted ? loader.plan(withSwapped(study.plan, "benchmark", "method")) : null;
}

type Listed = Disagreements & { benchmark: string };

function listEpisodes(study: Study, settings: Settings, { first, second, benchmarks }: MethodComparison): Listed[] {
  return benchmarks.flatMap(({ benchmark, pairs }) =>
    pairs.map((_, pair) => ({ benchmark, ...disagreements(study, settings, { first, second, benchmark, pair }) })),
  );
}

function episodesText({ benchmark, sources, episodes }: Listed, comparison: MethodComparison): string {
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
  const named = ["method", "against"].flatMap((flag) => flagOf(call, flag) ?? []);
  const study = await loadStudy(call.paths, { named, revise: named.includes(TIMER) ? undefined : asMethods });
  const settings = settingsOfStudy(study, call);
  const comparison = compareMethods(study, settings, chosenIn(study, call));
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
