import { groupBy, listSome, unique } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import { describeWindow, IN_SAMPLE, listAll } from "../report/format";
import { describeSettings, describeStatus, explainStatus } from "../report/provenance";
import { TIMER } from "../run/run";
import { cellAt, INCOMPLETE, studyGrid } from "./grid";
import type { GridColumn, StudyCell, StudyHeading, StudyTable, TableView } from "./table-types";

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

/** 120, or 100 to 140. */
export function formatRange(counts: number[]): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return least === most ? formatCount(least) : `${formatCount(least)} to ${formatCount(most)}`;
}

interface Shown {
  method: string;
  column: GridColumn;
  cell: StudyCell;
}

const placeOf = ({ method, column: { benchmark, slice } }: Shown): string =>
  `${method} on ${benchmark}${slice === null ? "" : ` (${slice})`}`;

/** Each sentence once, after the cells that it concerns. */
function remarks(shown: Shown[], sayOf: (shown: Shown) => string | null): string[] {
  const said = [...groupBy(shown, sayOf)].filter(([text]) => text !== null);
  return said.map(([text, own]) => `${listSome(unique(own.map(placeOf)), 6)}: ${text}`);
}

function repeatsLine(shown: Shown[]): string[] {
  const cells = shown.filter(({ method, cell }) => method !== TIMER && cell.repeats > 0);
  const counts = cells.map(({ cell }) => cell.repeats);
  if (!shown.some(({ cell }) => cell.repeats > 1)) return [];
  if (counts.every((count) => count === 1))
    return ["The timer's cells give the mean ± standard deviation over the runs' sets of test episodes."];
  if (unique(counts).length === 1 && counts[0] > 1)
    return [`Cells give the mean ± standard deviation over ${counted(counts[0], "repeat")}.`];
  const byMethod = [...groupBy(cells, ({ method }) => method)].map(([method, own]) => {
    const repeats = own.map(({ cell }) => cell.repeats);
    return { method, count: formatRange(repeats) };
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
    return counts ? [`${name} ${formatRange(counts.episodes)}, of which ${formatRange(counts.failures)} failed`] : [];
  });
  const chosen = benchmarkNames.flatMap((name) =>
    methodNames
      .filter((method) => Object.hasOwn(benchmarks[name].curves, method))
      .map((method) => `${method} on ${name}: ${benchmarks[name].methods[method].chosen.join(", ")}`),
  );
  const unlike = benchmarkNames.filter((name) => !benchmarks[name].sameEpisodes);
  const hasSeveral = shown.some(({ cell }) => cell.repeats > 1);
  return [
    ...repeatsLine(shown),
    view.measure !== "pooled" &&
      cells.some(({ interval }) => interval) &&
      `Intervals are at 95%${hasSeveral ? ", and allow for both episodes and repeats" : ""}.`,
    cells.some(({ bold }) => bold) &&
      "Bold marks the best ranking of a column, and those not shown to be worse (Holm's p of 0.05 or more).",
    isRanked &&
      `Within each task, episodes are compared ${describeWindow(settings.window, units.length === 1 ? units[0] : null)}.`,
    "The timer knows only the elapsed time.",
    view.measure === "timing" &&
      "Alarming first is not lead time: it does not say that the alarm came before the failure began.",
    view.measure === "lead" &&
      shown.some(({ cell }) => cell.repeats > 0 && !cell.noThreshold && !cell.figures.forecastRate) &&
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
    ...remarks(shown, ({ cell }) => (isRanked ? null : cell.noThreshold)),
    ...remarks(shown, ({ cell }) => (isRanked ? null : cell.ownThreshold)),
    cells.some(({ text }) => text === "missed") &&
      '"missed" stands where half or more of the failures had no alarm, in some repeat.',
    unlike.length > 0 &&
      `On ${listAll(unlike)} the methods were not all judged on the same episodes, so they are compared as independent figures.`,
    sizes.length > 0 && `Test episodes in a run: ${sizes.join("; ")}.`,
  ].filter((text) => text !== false);
}

/** What goes under the table, wherever it is printed. */
export function studyNotes(table: StudyTable, view: TableView): string[] {
  return [...readingNotes(table, view), ...headingLines(table), ...warningLines(table)];
}
