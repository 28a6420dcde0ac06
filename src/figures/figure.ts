import { type Chart, type ChartGrid, type ChartTable, tabulate } from "../charts/chart";
import { slug } from "../export/text";
import { listAll } from "../report/format";

/** A chart with its data and caption. Plain data, so that a worker can describe it and the page print it. */
export interface PaperFigure {
  /** For its files. */
  name: string;
  chart: Chart | ChartGrid;
  data: ChartTable;
  caption: string;
  simulated: boolean;
}

/** What a chart rests on. A caption states all of it, so no part is optional. */
export interface Basis {
  /** the logged run “Bench” */
  source: string;
  simulated: boolean;
  /** Empty for a chart that reads no score. */
  monitors: string[];
  /** 50 test episodes (42 successes, 8 failures) */
  episodes: string;
  /** 10 tasks */
  tasks: string;
  /** Completes "Episodes count …". */
  window: string;
  /** Further sentences, such as where a threshold came from. */
  notes: string[];
  /** What can make the chart mislead, as sentences. */
  warnings: string[];
  /** registered (sha256:0123456789ab) */
  status: string;
  /** Why the status is not `registered`, as sentences. */
  reasons: string[];
}

/** A chart with its name, and with its data where the page's table holds less than is drawn. */
export type Named = { name: string[]; data?: ChartTable } & ({ chart: Chart } | { chart: ChartGrid });

function paperFigure({ name, chart, data }: Named, simulated: boolean, grounds: string[]): PaperFigure {
  return {
    name: slug(name.join(" ")),
    chart,
    data: data ?? ("panels" in chart ? chart.table : tabulate(chart)),
    caption: [`${chart.title}.`, chart.caption, ...grounds].filter(Boolean).join(" "),
    simulated,
  };
}

export function figureOn(basis: Basis, named: Named): PaperFigure {
  const { source, simulated, monitors, episodes, tasks, window, notes, warnings, status, reasons } = basis;
  return paperFigure(named, simulated, [
    ...(monitors.length > 0 ? [`${monitors.length > 1 ? "Monitors" : "Monitor"}: ${listAll(monitors)}.`] : []),
    `Data: ${episodes} in ${tasks} of ${source}.`,
    `Episodes count ${window}.`,
    ...notes,
    ...warnings,
    `Protocol: ${status}.`,
    ...reasons,
  ]);
}

/** A chart that rests on no run, but on a simulation that `assumptions` describes. */
export const simulatedFigure = (chart: Chart, assumptions: string): PaperFigure =>
  paperFigure({ name: [chart.title], chart }, true, [assumptions]);
