import type { EpisodeTrace } from "../../report/episode-trace";
import { formatDifference, formatFigure, formatInterval, withUnit } from "../../report/format";
import type { BenchmarkComparison, DifferenceRow, Disagreement, TwoMethods } from "../../study/comparison-types";
import { rankOf } from "../../study/grid";
import type { CandidateCurve, StudyTable } from "../../study/table-types";
import { type Chart, isSet, type Marker, type Series } from "../chart";
import type { Style, StyleOf } from "../colors";
import { aucDomain, landmark } from "../kinds";
import { onsetMarkers, timeDomain } from "./episode";

const USUAL = { label: "Usual: tasks pooled, whole episodes", color: "var(--edge)", shape: "square" } as const;

export interface UsualAndOurs {
  method: string;
  pooled: number;
  auc: number;
  /** Its places by the two. */
  usual: number;
  ours: number;
}

/** The methods that have both figures on a benchmark, from the top of the usual table down. */
export function usualAndOurs(table: StudyTable, benchmark: string): UsualAndOurs[] {
  const rank = (figure: "pooled" | "auc", value: number): number =>
    rankOf(table, { group: benchmark, heading: "", benchmark, slice: null, figure }, value);
  const methods = table.methodNames.flatMap((method) => {
    const { auc, figures } = table.benchmarks[benchmark].methods[method];
    const pooled = figures.pooled?.mean;
    if (auc === null || pooled === undefined) return [];
    return [{ method, auc, pooled, usual: rank("pooled", pooled), ours: rank("auc", auc) }];
  });
  return methods.sort((a, b) => a.usual - b.usual);
}

/** Each method's way from the usual figure to the ranking. */
export function orderChart(title: string, rows: UsualAndOurs[], styleOf: StyleOf): Chart {
  return {
    title,
    caption: "Beside each name: its place by the usual figure, then by the ranking.",
    x: { label: "AUC", domain: aucDomain(rows.flatMap(({ pooled, auc }) => [pooled, auc])) },
    y: rows.map(({ method, usual, ours }) => ({ label: method, figure: `${usual} → ${ours}` })),
    height: 30 * rows.length,
    series: rows.map(({ method, pooled, auc }, i): Series => {
      return { name: method, color: "var(--edge)", thin: true, unlisted: true, x: [pooled, auc], y: [-i, -i] };
    }),
    markers: [
      landmark("chance", 0.5),
      ...rows.flatMap(({ method, pooled, auc }, i): Marker[] => [
        { kind: "dot", x: pooled, y: -i, color: USUAL.color, shape: USUAL.shape },
        { kind: "dot", x: auc, y: -i, color: styleOf(method).color },
      ]),
    ],
    legend: [USUAL, { label: "Ranking", color: "var(--ink)", shape: "circle" }],
    table: {
      columns: ["Method", "Usual AUC", "Place", "Ranking", "Place by ranking"],
      rows: rows.map((row) => [row.method, formatFigure(row.pooled), row.usual, formatFigure(row.auc), row.ours]),
    },
  };
}

/** Candidates whose names are rising numbers, such as checkpoints, stand at those. Others stand in their order. */
function axisOfCandidates(candidates: string[]): { x: number[]; label: string } {
  const numbers = candidates.map((name) => Number(/^\D*(\d+)$/.exec(name)?.[1]));
  if (numbers.every((value, i) => value > (numbers[i - 1] ?? -1))) return { x: numbers, label: "Candidate" };
  return { x: candidates.map((_, i) => i + 1), label: "Candidate, in the order of their names" };
}

export function candidateChart(title: string, { candidates, mean, repeats }: CandidateCurve, style: Style): Chart {
  const { x, label } = axisOfCandidates(candidates);
  const several = repeats.length > 1;
  const each = repeats.map(({ aucs }, i): Series => {
    return { name: "Each repeat", ...style, thin: true, pale: true, unlisted: i > 0, x, y: aucs };
  });
  const chosen = [...new Set(repeats.map((one) => one.chosen))];
  return {
    title,
    caption: `Chosen: ${chosen.join(", ")}. No test episode is in this chart.`,
    x: { label, whole: true },
    y: { label: "AUC on calibration episodes" },
    height: 170,
    series: [
      { name: several ? `Mean of ${repeats.length} repeats` : "Ranking", ...style, x, y: mean },
      ...(several ? each : []),
    ],
    markers: repeats.map(({ aucs, chosen }): Marker => {
      const at = candidates.indexOf(chosen);
      return { kind: "dot", x: x[at], y: aucs[at], color: style.color };
    }),
    legend: [{ label: "Chosen", color: style.color, shape: "circle" }],
    table: {
      columns: ["Candidate", "Mean", ...(several ? repeats.map(({ repeat }) => `Repeat ${repeat}`) : [])],
      rows: candidates.map((name, at) => [
        name,
        ...[mean, ...(several ? repeats.map(({ aucs }) => aucs) : [])].map((aucs) => formatFigure(aucs[at])),
      ]),
    },
  };
}

/** With more, a chart would not fit a page. */
const CHARTED_TASKS = 50;

/** The overall difference, then each task's. Null with none, or with too many. `short` shortens a task's name. */
export function differenceRows({ ranking, tasks }: BenchmarkComparison, short: (task: string) => string) {
  if (!ranking || tasks.length > CHARTED_TASKS) return null;
  return [{ ...ranking, label: "All tasks" }, ...tasks.map((row) => ({ ...row, label: short(row.task) }))];
}

/** A row for each difference, with its interval. */
export function differenceChart(two: TwoMethods, rows: (DifferenceRow & { label: string })[]): Chart {
  const title = `${two.first} less ${rows[0].againstChance ? "chance" : two.second}`;
  const label = "Difference in AUC";
  const reach = Math.max(0.1, ...rows.flatMap(({ interval, difference }) => (interval ?? [difference]).map(Math.abs)));
  const edge = Math.ceil(10 * reach) / 10;
  const colorOf = (i: number): string => (i === 0 ? "var(--ink)" : "var(--muted)");
  return {
    title,
    x: { label: `${label}: ${title}`, domain: [-edge, edge] },
    y: rows.map(({ label }, i) => ({ label, figure: "", strong: i === 0 })),
    height: 26 * rows.length,
    series: rows.flatMap(({ label, interval }, i): Series[] =>
      interval ? [{ name: label, color: colorOf(i), thin: i > 0, unlisted: true, x: interval, y: [-i, -i] }] : [],
    ),
    markers: [
      landmark("no difference", 0),
      ...rows.map(({ difference }, i): Marker => {
        return { kind: "dot", x: difference, y: -i, color: colorOf(i), shape: i === 0 ? "diamond" : "dot" };
      }),
    ],
    table: {
      columns: ["Task", label, "95% interval"],
      rows: rows.map((row) => [
        row.label,
        formatDifference(row.difference),
        formatInterval(row.interval, formatDifference),
      ]),
    },
  };
}

export interface NamedTrace extends Style {
  name: string;
  trace: EpisodeTrace;
  /** Its alarms are below its threshold. */
  lower: boolean;
}

const thresholdAt = ({ threshold }: EpisodeTrace, i: number): number =>
  typeof threshold === "number" ? threshold : threshold[i];

/** How far past its threshold each score is, over the widest such gap. Two monitors' scales have nothing in common. */
function margins({ trace, lower }: NamedTrace): Float64Array {
  const gaps = trace.score.map((score, i) => (lower ? -1 : 1) * (score - thresholdAt(trace, i)));
  const widest = gaps.reduce((most, gap) => (Number.isFinite(gap) ? Math.max(most, Math.abs(gap)) : most), 0);
  return gaps.map((gap) => (Number.isFinite(gap) ? gap / (widest || 1) : Number.NaN));
}

/** `task` is what the reader sees of its name. */
export function overlayChart(
  { key, failed, end }: Pick<Disagreement, "key" | "failed" | "end">,
  task: string,
  traces: NamedTrace[],
  unit: string | null,
): Chart {
  const series = traces.map((one): Series => {
    return { name: one.name, color: one.color, dashed: one.dashed, x: one.trace.time, y: margins(one) };
  });
  const absent = series.filter(({ y }) => !Array.from(y).some(isSet)).map(({ name }) => name);
  return {
    title: `Episode ${key.episode}, task ${task}: a ${failed ? "failure" : "success"}`,
    caption: [
      "Each score less its own threshold, scaled by its widest gap in this episode. Above 0 it alarms.",
      ...absent.map((name) => `${name} has no score or no threshold here.`),
    ].join(" "),
    x: { label: withUnit("Time", unit), domain: timeDomain(traces[0].trace, end) },
    y: { label: "Margin over threshold", domain: [-1.05, 1.05] },
    height: 250,
    series,
    markers: [
      { kind: "level", at: 0, label: "threshold" },
      ...onsetMarkers({ ...traces[0].trace.onset, kind: null }),
      ...traces.map(({ trace, color }): Marker => ({ kind: "upright", at: trace.alarm, label: "first alarm", color })),
    ],
    table: {
      columns: ["Monitor", withUnit("Time", unit), "Score", "Threshold"],
      rows: traces.flatMap(({ name, trace }) =>
        Array.from(trace.time, (at, i) => [name, at, trace.score[i], thresholdAt(trace, i)]),
      ),
    },
  };
}
