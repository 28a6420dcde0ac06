import { groupBy, listSome, unique } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import {
  describeWindow,
  formatFigure,
  formatInterval,
  formatPercent,
  IN_SAMPLE,
  listAll,
  UNDEFINED,
} from "../report/format";
import { describeSettings, describeStatus, explainStatus } from "../report/provenance";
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

export function meanCell({ mean, sd, interval }: Mean, format: (value: number) => string = formatFigure): GridCell {
  return {
    text: sd === null ? format(mean) : `${format(mean)} ± ${format(sd)}`,
    ...(interval && { interval: formatInterval(interval) }),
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
        group: isMixed && simulated ? `${benchmark} (simulated)` : benchmark,
        heading: [slice, figure === "medianLead" && timeUnit ? `${label} (${timeUnit})` : label]
          .filter(Boolean)
          .join(": "),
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
  return column.figure === "medianLead" && cell?.figures.forecastRate ? "missed" : UNDEFINED;
}

function gridCell(table: StudyTable, view: TableView, column: GridColumn, method: string): GridCell {
  const value = valueAt(table, column, method);
  if (value === null) return { text: whyNone(table, column, method) };
  const cell = cellAt(table, column, method);
  const own = cell?.figures[column.figure] ?? { mean: value, sd: null, interval: null };
  const figure = method === TIMER && own.sd === 0 ? { ...own, sd: null } : own;
  const { text, interval } = meanCell(figure, column.figure === "medianLead" ? formatMeanTime : formatFigure);
  const marked = (cell ? cell.missing.length > 0 : table.mean[method].incomplete) ? text + INCOMPLETE : text;
  const standing: Standing = (cell ?? table.mean[method]).standing;
  const bold = column.figure === "auc" && (standing === "best" || standing === "not worse");
  const place = 1 + table.methodNames.filter((other) => (valueAt(table, column, other) ?? 0) > value + 1e-12).length;
  const below = view.measure === "pooled" ? `rank ${place}` : interval;
  return { text: marked, ...(below && { interval: below }), ...(bold && { bold }) };
}

function captionOf({ name, origin, settings }: StudyTable, { measure }: TableView): string {
  const target = `at a target of ${formatPercent(settings.alpha)}`;
  const subject = {
    ranking: "Ranking within tasks (AUC)",
    pooled: "The usual AUC, pooled over tasks and whole episodes, beside the ranking within tasks",
    alarms: `Shares of successes with a false alarm and of failures caught, ${target}`,
    timing: `Shares of failures on which a method alarms first, or a timer with as many false alarms does, ${target}`,
    lead: `Lead time before the onset of failure, and the share of failures forecast, ${target}`,
  }[measure];
  return `${subject}: ${name} (${origin}).`;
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

/** Which study, under which settings and protocol. */
export function headingLines({ name, origin, runs, settings, protocol, primaryTest }: StudyHeading): string[] {
  const open =
    runs.open < runs.planned
      ? `${formatCount(runs.open)} of ${counted(runs.planned, "run")}`
      : counted(runs.open, "run");
  return [
    `${name} (${origin}): ${open}.`,
    `Settings: ${describeSettings(settings, false)}.`,
    `Protocol: ${describeStatus(protocol)}.`,
    ...explainStatus(protocol),
    ...(primaryTest ? [primaryTest] : []),
  ];
}

export const warningLines = ({ notices }: StudyHeading): string[] =>
  notices.map(({ message }) => `Warning: ${message}`);

const range = ([least, most]: [number, number]): string =>
  least === most ? formatCount(least) : `${formatCount(least)} to ${formatCount(most)}`;

interface Shown {
  method: string;
  column: GridColumn;
  cell: StudyCell;
}

const placeOf = ({ method, column: { benchmark, slice } }: Shown): string =>
  `${method} on ${benchmark}${slice === null ? "" : `, ${slice}`}`;

/** Each sentence once, after the cells that it concerns. */
function remarks(shown: Shown[], sayOf: (shown: Shown) => string | null): string[] {
  const said = [...groupBy(shown, sayOf)].filter(([text]) => text !== null);
  return said.map(([text, own]) => `${listSome(unique(own.map(placeOf)), 6).replaceAll(", ", "; ")}: ${text}`);
}

function repeatsLine(shown: Shown[]): string[] {
  const cells = shown.filter(({ method, cell }) => method !== TIMER && cell.repeats > 0);
  const counts = cells.map(({ cell }) => cell.repeats);
  if (!shown.some(({ cell }) => cell.repeats > 1)) return [];
  if (unique(counts).length === 1 && counts[0] > 1)
    return [`Cells give the mean ± standard deviation over ${counted(counts[0], "repeat")}.`];
  const byMethod = [...groupBy(cells, ({ method }) => method)].map(([method, own]) => {
    const repeats = own.map(({ cell }) => cell.repeats);
    return { method, count: range([Math.min(...repeats), Math.max(...repeats)]) };
  });
  const parts = [...groupBy(byMethod, ({ count }) => count)].map(
    ([count, own]) =>
      `${count} for ${listSome(
        own.map(({ method }) => method),
        6,
      )}`,
  );
  return [`Cells give the mean ± standard deviation over repeats: ${parts.join("; ")}.`];
}

/** How to read the cells, and all that qualifies them. Warnings and the heading are not among these. */
export function readingNotes(table: StudyTable, view: TableView): string[] {
  const { benchmarkNames, benchmarks, methodNames, settings } = table;
  const { columns, rows } = studyGrid(table, view);
  const shown = methodNames.flatMap((method) =>
    columns.flatMap((column) => {
      const cell = cellAt(table, column, method);
      return cell ? [{ method, column, cell }] : [];
    }),
  );
  const isRanked = view.measure === "ranking" || view.measure === "pooled";
  const cells = rows.flatMap((row) => row.cells);
  const units = unique(benchmarkNames.map((name) => benchmarks[name].timeUnit));
  const sizes = benchmarkNames.flatMap((name) => {
    const { counts } = benchmarks[name];
    return counts
      ? [`${name} ${range(counts.episodes)} (${range(counts.failures)} failed; tasks: ${range(counts.tasks)})`]
      : [];
  });
  const chosen = benchmarkNames.flatMap((name) =>
    methodNames
      .filter((method) => Object.hasOwn(benchmarks[name].curves, method))
      .map((method) => `${method} on ${name}: ${benchmarks[name].methods[method].chosen.join(", ")}`),
  );
  const hasSeveral = shown.some(({ cell }) => cell.repeats > 1);
  return [
    ...repeatsLine(shown),
    view.measure !== "pooled" &&
      cells.some(({ interval }) => interval) &&
      `Brackets hold 95% intervals${hasSeveral ? ", which allow for both episodes and repeats" : ""}.`,
    cells.some(({ bold }) => bold) &&
      "Bold marks the best ranking of a column, and those not shown to be worse (Holm's p of 0.05 or more).",
    isRanked &&
      `Within each task, episodes are compared ${describeWindow(settings.window, units.length === 1 ? units[0] : null)}.`,
    "The timer knows only the elapsed time.",
    view.measure === "timing" &&
      "Alarming first is not lead time: it does not say that the alarm came before the failure began.",
    view.measure === "lead" &&
      shown.some(({ cell }) => cell.repeats > 0 && !cell.figures.forecastRate) &&
      "Lead time is not measured where no test failure has a recorded onset.",
    !isRanked &&
      shown.some(({ cell }) => cell.inSample) &&
      `${listAll(unique(shown.filter(({ cell }) => cell.inSample).map(({ column }) => column.slice ?? `${column.benchmark}`)))}: ${IN_SAMPLE}`,
    chosen.length > 0 &&
      `Candidates were chosen on the calibration episodes, one for each repeat, and only those were tested (${chosen.join("; ")}).`,
    ...remarks(shown, ({ cell }) =>
      cell.repeats > 0 && cell.missing.length > 0 ? `lacks ${listSome(cell.missing, 6)}, and is over the rest.` : null,
    ).map((text) => `${INCOMPLETE} ${text}`),
    ...remarks(shown, ({ cell, method }) =>
      isRanked && cell.repeats > 0 && (method !== TIMER || cell.auc === null) ? cell.reason : null,
    ),
    sizes.length > 0 && `Test episodes in a run: ${sizes.join("; ")}.`,
  ].filter((text) => text !== false);
}

/** What goes under the table, wherever it is printed. */
export function studyNotes(table: StudyTable, view: TableView): string[] {
  return [...readingNotes(table, view), ...headingLines(table), ...warningLines(table)];
}
