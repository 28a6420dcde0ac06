import { quote } from "../formats/refusal";
import { formatFigure, formatInterval, formatPercent, NO_THRESHOLD, UNDEFINED } from "../report/format";
import { TIMER } from "../run/run";
import type {
  Figure,
  Grid,
  GridCell,
  GridColumn,
  Mean,
  Measure,
  Standing,
  StudyCell,
  StudyGrid,
  StudyHeading,
  StudyTable,
  TableView,
} from "./table-types";

const SHOWN: Record<Measure, [Figure, heading: string][]> = {
  ranking: [["auc", ""]],
  pooled: [
    ["pooled", "Pooled"],
    ["auc", "Within tasks"],
  ],
  alarms: [
    ["falseAlarmRate", "False alarms"],
    ["caughtRate", "Caught"],
  ],
  timing: [
    ["first", "First"],
    ["timerFirst", "Timer first"],
    ["falseAlarmRate", "False alarms"],
  ],
  lead: [
    ["medianLead", "Median lead"],
    ["forecastRate", "Forecast"],
    ["falseAlarmRate", "False alarms"],
  ],
};

export const INCOMPLETE = "†";
const MISSING = "missing";

/** A mean of times has no more digits than these that mean anything. */
export const formatMeanTime = (time: number): string =>
  String(Number(Math.abs(time) >= 100 ? time.toFixed(0) : time.toPrecision(3)));

export function meanCell(
  { mean, sd, interval, asSet }: Mean,
  format: (value: number) => string = formatFigure,
): GridCell {
  return {
    text: sd === null ? format(mean) : `${format(mean)} ± ${format(sd)}`,
    ...(interval && { interval: asSet ? "as set" : formatInterval(interval) }),
  };
}

/** The cell that a column has for a method; undefined for the mean, and for a slice that the benchmark lacks. */
export function cellAt(
  { benchmarks }: StudyTable,
  { benchmark, slice }: GridColumn,
  method: string,
): StudyCell | undefined {
  if (benchmark === null) return undefined;
  const { methods, slices } = benchmarks[benchmark];
  return slice === null ? methods[method] : Object.hasOwn(slices, slice) ? slices[slice].methods[method] : undefined;
}

function columnsOf({ benchmarkNames, benchmarks, sliceNames, origin }: StudyTable, view: TableView): GridColumn[] {
  const isSliced = view.slices && sliceNames.length > 0;
  const isMixed =
    origin === "simulated" && benchmarkNames.some((name) => !benchmarks[name].simulated && benchmarks[name].counts);
  const own = benchmarkNames.flatMap((benchmark) => {
    const { slices, simulated, timeUnit } = benchmarks[benchmark];
    const values = isSliced ? sliceNames.filter((name) => Object.hasOwn(slices, name)) : [];
    return (values.length > 0 ? values : [null]).flatMap((slice) =>
      SHOWN[view.measure].map(([figure, label]) => ({
        group: [isMixed && simulated ? `${benchmark} (simulated)` : benchmark, label && slice]
          .filter(Boolean)
          .join(", "),
        heading: figure === "medianLead" && timeUnit ? `${label} (${timeUnit})` : label || (slice ?? ""),
        benchmark,
        slice,
        figure,
      })),
    );
  });
  const averaged =
    benchmarkNames.length > 1 && !isSliced ? SHOWN[view.measure].filter(([figure]) => figure !== "medianLead") : [];
  return [
    ...own,
    ...averaged.map(([figure, heading]) => ({ group: "Mean", heading, benchmark: null, slice: null, figure })),
  ];
}

function valueAt(table: StudyTable, column: GridColumn, method: string): number | null {
  if (column.benchmark === null) return table.mean[method].figures[column.figure];
  return cellAt(table, column, method)?.figures[column.figure]?.mean ?? null;
}

function whyNone(table: StudyTable, column: GridColumn, method: string): string {
  const cell = cellAt(table, column, method);
  const cells =
    column.benchmark === null ? table.benchmarkNames.map((name) => table.benchmarks[name].methods[method]) : [cell];
  if (cells.some((own) => !own?.repeats)) return table.runs.waiting.length > 0 ? "…" : MISSING;
  if (method === TIMER && ["first", "timerFirst"].includes(column.figure)) return "";
  if (cell?.noThreshold && !["auc", "pooled"].includes(column.figure)) return NO_THRESHOLD;
  const isMissed = cell?.figures.forecastRate && cell.sources.some(({ figures }) => figures.medianLead === null);
  return column.figure === "medianLead" && isMissed ? "missed" : UNDEFINED;
}

/** The place of a value among a column's, from the highest. Ties share one. */
export const rankOf = (table: StudyTable, column: GridColumn, value: number): number =>
  1 + table.methodNames.filter((other) => (valueAt(table, column, other) ?? 0) > value + 1e-12).length;

function gridCell(table: StudyTable, view: TableView, column: GridColumn, method: string): GridCell {
  const value = valueAt(table, column, method);
  if (value === null) return { text: whyNone(table, column, method) };
  const cell = cellAt(table, column, method);
  const own = cell?.figures[column.figure] ?? { mean: value, sd: null, interval: null };
  const figure = method === TIMER && own.sd === 0 ? { ...own, sd: null } : own;
  const decimals = Math.min(6, Math.max(0, 2 - Math.floor(Math.log10(Math.max(Math.abs(value), own.sd ?? 0) || 1))));
  const { text, interval } = meanCell(
    figure,
    column.figure === "medianLead" ? (time) => time.toFixed(decimals) : formatFigure,
  );
  const marked = (cell ? cell.missing.length > 0 : table.mean[method].incomplete) ? text + INCOMPLETE : text;
  const standing: Standing = (cell ?? table.mean[method]).standing;
  const bold = column.figure === "auc" && (standing === "best" || standing === "not worse");
  const below = view.measure === "pooled" ? `rank ${rankOf(table, column, value)}` : interval;
  return { text: marked, ...(below && { interval: below }), ...(bold && { bold }) };
}

function captionOf({ name, origin, settings, by, sliceNames }: StudyTable, { measure, slices }: TableView): string {
  const target = `at a target of ${formatPercent(settings.alpha)}`;
  const subject = {
    ranking: "Ranking within tasks (AUC)",
    pooled: "The usual AUC, pooled over tasks and whole episodes, beside the ranking within tasks",
    alarms: `Shares of successes with a false alarm and of failures caught, ${target}`,
    timing: `Shares of failures on which a method alarms first, or a timer with as many false alarms does, ${target}`,
    lead: `Lead time before the onset of failure, and the share of failures forecast, ${target}`,
  }[measure];
  return `${subject}${slices && sliceNames.length > 0 ? `, by ${quote(by as string)}` : ""}: ${name} (${origin}).`;
}

/** Methods by benchmarks. It computes no figure, so a view may call it. */
export function studyGrid(table: StudyTable, view: TableView): StudyGrid {
  const columns = columnsOf(table, view);
  return {
    caption: captionOf(table, view),
    columns,
    rows: table.methodNames.map((method) => ({
      method,
      cells: columns.map((column) => gridCell(table, view, column, method)),
    })),
  };
}

export function asGrid({ caption, columns, rows }: StudyGrid, { protocol }: StudyHeading): Grid {
  const nameOf = (method: string): string =>
    protocol.unregisteredMonitors.includes(method) ? `${method} (not registered)` : method;
  return {
    caption,
    corner: "Method",
    columns,
    rows: rows.map(({ method, cells }) => ({ name: nameOf(method), cells })),
  };
}
