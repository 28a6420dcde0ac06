import { unique } from "../basics/arrays";
import {
  baselineName,
  describeP,
  formatDifference,
  formatFigure,
  formatInterval,
  formatP,
  IN_SAMPLE,
  inProse,
  listAll,
  NOT_ADJUSTED,
  qualifyComparison,
  UNDEFINED,
} from "../report/format";
import { TIMER } from "../run/run";
import type { BenchmarkComparison, DifferenceRow, HeadToHead, MethodComparison } from "./comparison-types";
import { formatMeanTime, meanCell } from "./grid";
import { headingLines, warningLines } from "./notes";
import type { Grid, GridCell, Mean } from "./table-types";

const sideName = (method: string, row: DifferenceRow | null): string =>
  method === TIMER && row?.againstChance ? baselineName(row) : inProse(method);

/** The answer in a sentence: which ranks better, if that is shown. */
export function describeDifference({
  first,
  second,
  overall,
  better,
  reason,
  benchmarkNames,
}: MethodComparison): string {
  if (!overall) return `The two cannot be compared overall. ${reason ?? ""}`.trim();
  const { difference, interval, pHolm, adjustedOver } = overall;
  const [a, b] = [first, second].map((method) => sideName(method, overall));
  const over = benchmarkNames.length > 1 ? ` over ${benchmarkNames.length} benchmarks` : "";
  const verdict = better
    ? `${a} ranks ${better === "first" ? "better" : "worse"} than ${b}`
    : overall.caveat
      ? `there is no verdict on ${a} against ${b}`
      : `no difference is shown between ${a} and ${b}`;
  const test =
    pHolm === null
      ? ""
      : `, 95% interval ${formatInterval(interval, formatDifference)}, ${adjustedOver > 1 ? "Holm's " : ""}${describeP(pHolm)}`;
  return `Within tasks${over}, ${verdict} (difference in AUC ${formatDifference(difference)}${test}).`;
}

const text = (value: string): GridCell => ({ text: value });
const plain = (groups: string[]): Grid["columns"] => groups.map((group) => ({ group, heading: "" }));
const under = (group: string, headings: string[]): Grid["columns"] => headings.map((heading) => ({ group, heading }));

function differenceCells(row: DifferenceRow | null): GridCell[] {
  if (!row) return [UNDEFINED, UNDEFINED, UNDEFINED, UNDEFINED].map(text);
  const interval = row.interval && formatInterval(row.interval, formatDifference);
  return [
    ...row.aucs.map((auc) => text(formatFigure(auc))),
    { text: formatDifference(row.difference), ...(interval && { interval }) },
    text(formatP(row.pHolm)),
  ];
}

/** A count, which over repeats is a mean. */
export const formatMeanCount = (count: number): string => (Number.isInteger(count) ? String(count) : count.toFixed(1));

function meetingCells(met: HeadToHead | null, unit: string | null): GridCell[] {
  if (!met) return Array.from({ length: 7 }, () => text(UNDEFINED));
  const { failures, successes, sooner, medianGain } = met;
  const counts = [
    failures.onlyFirst,
    failures.onlySecond,
    successes.onlyFirst,
    successes.onlySecond,
    sooner.first,
    sooner.second,
  ];
  const gain =
    medianGain === null
      ? UNDEFINED
      : `${medianGain > 0 ? "+" : ""}${formatMeanTime(medianGain)}${unit ? ` ${unit}` : ""}`;
  return [...counts.map(formatMeanCount), gain].map(text);
}

/** The rankings, then the alarms, then where the two differ; with `byTask`, the rankings within each task too. */
export function comparisonGrids(comparison: MethodComparison, byTask: boolean): Grid[] {
  const { first, second, overall, benchmarks, name, origin } = comparison;
  const both = [first, second];
  const rows = [overall, ...benchmarks.map(({ ranking }) => ranking)];
  const p = rows.some((row) => row && row.adjustedOver > 1) ? "Holm p" : "p";
  const ranked = both.map((method) => (method === TIMER && overall?.againstChance ? "chance" : method));
  const captioned = (subject: string): string =>
    `${subject}, ${inProse(first)} against ${inProse(second)}: ${name} (${origin}).`;
  const perBenchmark = (cells: (own: BenchmarkComparison) => GridCell[]) =>
    benchmarks.map((own) => ({ name: own.benchmark, cells: cells(own) }));
  const rate = (mean: Mean | null): GridCell => (mean ? meanCell(mean) : text(UNDEFINED));
  const tasks = benchmarks.flatMap(({ benchmark, tasks }) =>
    tasks.map((row) => ({
      name: benchmarks.length > 1 ? `${benchmark}: ${row.task}` : row.task,
      cells: [text(formatMeanCount(row.failures)), ...differenceCells(row)],
    })),
  );
  const grids: (Grid | false)[] = [
    {
      caption: captioned("Ranking within tasks"),
      corner: "Benchmark",
      columns: [...under("AUC", ranked), ...plain(["Difference", p])],
      rows: [
        ...perBenchmark(({ ranking }) => differenceCells(ranking)),
        ...(benchmarks.length > 1 ? [{ name: "Mean", cells: differenceCells(overall) }] : []),
      ],
    },
    byTask &&
      tasks.length > 0 && {
        caption: captioned("Ranking in each task"),
        corner: "Task",
        columns: [...plain(["Failures"]), ...under("AUC", ranked), ...plain(["Difference", "Holm p"])],
        rows: tasks,
      },
    {
      caption: captioned("Alarms over whole episodes"),
      corner: "Benchmark",
      columns: [...under("False-alarm rate", both), ...under("Caught rate", both)],
      rows: perBenchmark(({ falseAlarmRate, caughtRate }) => [...falseAlarmRate, ...caughtRate].map(rate)),
    },
    benchmarks.some(({ headToHead }) => headToHead) && {
      caption: captioned("Episodes on which the alarms differ"),
      corner: "Benchmark",
      columns: [
        ...under("Caught only by", both),
        ...under("False alarm only by", both),
        ...under("Caught by both, sooner by", both),
        ...plain(["Median gain"]),
      ],
      rows: perBenchmark(({ headToHead, timeUnit }) => meetingCells(headToHead, timeUnit)),
    },
  ];
  return grids.filter((grid) => grid !== false);
}

/** How to read the figures, and all that qualifies them. Warnings and the heading are not among these. */
export function comparisonRemarks({ first, second, overall, benchmarks }: MethodComparison): string[] {
  const rows = benchmarks.flatMap(({ ranking }) => ranking ?? []);
  const where = (passes: (own: BenchmarkComparison) => unknown): string =>
    listAll(benchmarks.filter(passes).map(({ benchmark }) => benchmark));
  const unpaired = where(({ ranking }) => ranking && !ranking.paired);
  const inSample = where((own) => own.inSample);
  const adjustedOver = Math.max(0, ...rows.map((row) => row.adjustedOver));
  return unique([
    unpaired !== "" &&
      `On ${unpaired} the two were not judged on the same episodes, so they are compared as independent figures.`,
    ...benchmarks.flatMap(({ benchmark, reason, noThreshold }) => [
      reason,
      noThreshold && `${benchmark}: ${noThreshold}`,
    ]),
    ...rows.flatMap((row) => [row.reason ?? false, ...qualifyComparison(row)]),
    overall?.registered
      ? `The overall comparison: ${NOT_ADJUSTED}`
      : adjustedOver > 1 &&
        `Holm's p allows for the ${adjustedOver} methods that could be held against ${inProse(second)}.`,
    benchmarks.some(({ repeats }) => Math.max(...repeats) > 1) &&
      "Figures are means over repeats, ± their standard deviation. Intervals and tests allow for both episodes and repeats.",
    benchmarks.some(({ headToHead }) => headToHead) &&
      `The median gain is how much sooner ${inProse(first)} alarms, on the failures that both catch.`,
    inSample !== "" && `${inSample}: ${IN_SAMPLE}`,
  ]).filter((note) => typeof note === "string");
}

/** What goes under the tables, wherever they are printed. */
export function comparisonNotes(comparison: MethodComparison): string[] {
  return [
    describeDifference(comparison),
    ...comparisonRemarks(comparison),
    ...headingLines(comparison),
    ...warningLines(comparison),
  ];
}
