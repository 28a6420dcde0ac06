import type { Renaming, ShownName } from "../../export/anonymous/kinds";
import { shownNames } from "../../export/anonymous/names";
import { type NamedPlace, renamedPlace } from "../../export/anonymous/place";
import { namesInStudy, studyShownAs } from "../../export/anonymous/study";
import type { App } from "../../export/app";
import { filmedStudy, type StudySnapshot, studyBundleFiles } from "../../export/study-bundle";
import { studyFile, studySite } from "../../export/study-pages";
import { formatComparison, formatStudy, type StudyFormat } from "../../export/study-tables";
import type { TableFormat } from "../../export/tables";
import { checkVideoSize, type VideoChoice, videoSizeOf } from "../../export/videos";
import { zip } from "../../export/zip";
import { Refusal } from "../../formats/refusal";
import { DEFAULT_SETTINGS, type Settings } from "../../metrics/settings";
import { TIMER } from "../../run/run";
import type { VideoSize } from "../../run/videos";
import { compareMethods } from "../../study/comparison";
import { comparisonGrids, comparisonRemarks, describeDifference } from "../../study/comparison-grid";
import type { TwoMethods } from "../../study/comparison-types";
import { studyGrid } from "../../study/grid";
import { layoutOf } from "../../study/layout";
import { headingLines, readingNotes } from "../../study/notes";
import { testedIn } from "../../study/repeats";
import type { Study } from "../../study/study";
import { studyTable as tableOf } from "../../study/table";
import type { Source, TableView } from "../../study/table-types";
import { rewrapInPage } from "../page-services";

export { disagreements } from "../../study/disagreements";
export { pairedTraces } from "../../study/paired-traces";
export { studyStatus } from "../../study/status";
export { verifyStudy as studyVerification } from "../../verify/study";
export { studyFigures } from "./study-figures";

/** The texts come with the figures, since a browser allows copying only in the click itself. */
function inEachFormat(write: (format: TableFormat) => string): Record<TableFormat, string> {
  return { latex: write("latex"), markdown: write("markdown"), csv: write("csv") };
}

interface Blind {
  blind: Renaming | null;
}

export function studyTable(study: Study, settings: Settings, { blind = null, ...view }: TableView & Partial<Blind>) {
  const shown = studyShownAs(study, settings, blind);
  const table = tableOf(shown.study, shown.settings);
  return {
    table,
    grid: studyGrid(table, view),
    notes: [...readingNotes(table, view), ...headingLines(table)],
    texts: inEachFormat((format) => formatStudy(table, view, format)),
  };
}

export function twoMethods(
  study: Study,
  settings: Settings,
  { blind = null, first, second }: TwoMethods & Partial<Blind>,
) {
  const { rename, ...shown } = studyShownAs(study, settings, blind);
  const chosen = { first: rename("method", first), second: rename("method", second) };
  const comparison = compareMethods(shown.study, shown.settings, chosen);
  return {
    comparison,
    answer: describeDifference(comparison),
    grids: comparisonGrids(comparison, false),
    notes: [...comparisonRemarks(comparison), ...headingLines(comparison)],
    texts: inEachFormat((format) => formatComparison(comparison, true, format)),
  };
}

type Choosing = Pick<Settings, "window" | "weighting">;
type MonitorOfRun = Pick<Source, "run" | "monitor">;
type Cell = { benchmark: string; method: string; sources: Source[] };

function findCell(study: Study, { window, weighting }: Choosing, { run, monitor }: MonitorOfRun): Cell | null {
  const { benchmarks, methods, entriesOf, runsOf } = layoutOf(study);
  const own = benchmarks.filter((name) => runsOf(name).some(({ id }) => id === run));
  const place =
    monitor === TIMER
      ? { benchmark: own[0], method: TIMER }
      : own
          .flatMap((benchmark) => methods.flatMap((method) => entriesOf(benchmark, method)))
          .find((entry) => entry.run === run && entry.monitor === monitor);
  if (!place) return null;
  const { benchmark, method } = place;
  const { repeats } = testedIn(study, { ...DEFAULT_SETTINGS, window, weighting }, { benchmark, method });
  return { benchmark, method, sources: repeats.map(({ source }) => source) };
}

/** The cell that a monitor of a run is in, with its repeats. Null if the study has no table, which leaves the run whole. */
export function cellOf(study: Study, settings: Choosing, of: MonitorOfRun): Cell | null {
  try {
    return findCell(study, settings, of);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

export const studyNames = (study: Study, _: unknown, renaming: Renaming): ShownName[] =>
  shownNames(namesInStudy(study), renaming);

/** The settings and what is picked, as the export will know them. */
export function studyAsExported(study: Study, settings: Settings, { blind, picked }: Blind & { picked: NamedPlace }) {
  const shown = studyShownAs(study, settings, blind);
  return { settings: shown.settings, picked: renamedPlace(picked, shown) };
}

export function studyText(
  study: Study,
  settings: Settings,
  { blind, view, format }: Blind & { view: TableView; format: StudyFormat },
): string {
  const shown = studyShownAs(study, settings, blind);
  return formatStudy(tableOf(shown.study, shown.settings), view, format);
}

type Packing = Blind & { videos?: VideoChoice };

export const studyVideoSize = ({ runs }: Study, _: unknown, choice: VideoChoice): Promise<VideoSize> =>
  videoSizeOf([...runs.values()], choice);

async function toPack(study: Study, settings: Settings, { blind, videos }: Packing): Promise<StudySnapshot> {
  if (videos) checkVideoSize(await studyVideoSize(study, settings, videos));
  return filmedStudy(study, settings, blind, videos, rewrapInPage);
}

export async function exportStudyPage(
  study: Study,
  settings: Settings,
  how: Packing & { app: App; view: string },
): Promise<Blob> {
  return new Blob([studyFile(await toPack(study, settings, how), how.app, how.view)], { type: "text/html" });
}

export async function exportStudyBundle(study: Study, settings: Settings, how: Packing): Promise<Blob> {
  return new Blob([zip(studyBundleFiles(await toPack(study, settings, how), false))], { type: "application/zip" });
}

export async function exportStudySite(study: Study, settings: Settings, how: Packing & { app: App }): Promise<Blob> {
  return new Blob([zip(studySite(await toPack(study, settings, how), how.app))], { type: "application/zip" });
}
