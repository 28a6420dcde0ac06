import type { App } from "../../export/app";
import { filmedStudy, type StudySnapshot, studyBundleFiles, studySnapshot } from "../../export/study-bundle";
import { studyFile, studySite } from "../../export/study-pages";
import { formatComparison, formatStudy, type StudyFormat } from "../../export/study-tables";
import type { TableFormat } from "../../export/tables";
import { checkVideoSize, type VideoChoice, videoSizeOf } from "../../export/videos";
import { zip } from "../../export/zip";
import { Refusal } from "../../formats/refusal";
import { DEFAULT_SETTINGS, type Settings } from "../../metrics/settings";
import { type EpisodeTrace, episodeTrace } from "../../report/episode-trace";
import { type EpisodeKey, keyOf } from "../../run/episodes";
import { type Run, TIMER } from "../../run/run";
import type { VideoSize } from "../../run/videos";
import { compareMethods } from "../../study/comparison";
import { comparisonGrids, comparisonRemarks, describeDifference } from "../../study/comparison-grid";
import type { Disagreement, TwoMethods } from "../../study/comparison-types";
import { studyGrid } from "../../study/grid";
import { headingOf } from "../../study/heading";
import { layoutOf } from "../../study/layout";
import { headingLines, readingNotes } from "../../study/notes";
import { testedIn } from "../../study/repeats";
import { settingsForRun } from "../../study/settings";
import type { Study } from "../../study/study";
import { studyTable as tableOf } from "../../study/table";
import type { Source, TableView } from "../../study/table-types";

export { disagreements } from "../../study/disagreements";
export { studyStatus } from "../../study/status";
export { verifyStudy as studyVerification } from "../../verify/study";

/** The texts come with the figures, since a browser allows copying only in the click itself. */
function inEachFormat(write: (format: TableFormat) => string): Record<TableFormat, string> {
  return { latex: write("latex"), markdown: write("markdown"), csv: write("csv") };
}

export function studyTable(study: Study, settings: Settings, view: TableView) {
  const table = tableOf(study, settings);
  return {
    table,
    grid: studyGrid(table, view),
    notes: [...readingNotes(table, view), ...headingLines(table)],
    texts: inEachFormat((format) => formatStudy(table, view, format)),
  };
}

export function twoMethods(study: Study, settings: Settings, chosen: TwoMethods) {
  const comparison = compareMethods(study, settings, chosen);
  return {
    comparison,
    answer: describeDifference(comparison),
    grids: comparisonGrids(comparison, false),
    notes: [...comparisonRemarks(comparison), ...headingLines(comparison)],
    texts: inEachFormat((format) => formatComparison(comparison, true, format)),
  };
}

/** One episode as each of two monitors saw it. */
export function pairedTraces(
  { runs }: Study,
  settings: Settings,
  { sources, episode, names }: { sources: [Source, Source]; episode: Disagreement; names: string[] },
): { name: string; key: EpisodeKey; trace: EpisodeTrace; lower: boolean }[] {
  return sources.map(({ run: id, monitor }, side) => {
    const run = runs.get(id) as Run;
    return {
      name: names[side],
      key: keyOf(run.episodes, episode.indices[side]),
      trace: episodeTrace(run, settingsForRun(run, settings) as Settings, { monitor, episode: episode.indices[side] }),
      lower: run.monitors.some(({ name, definition }) => name === monitor && definition.direction === "lower"),
    };
  });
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

export const studyProvenance = (study: Study, settings: Settings): string =>
  headingLines(headingOf(study, settings, [])).join(" ");

interface Blind {
  blind: boolean;
}

/** As for a run, text describes the study as shown unless it must be anonymous. */
export function studyText(
  study: Study,
  settings: Settings,
  { blind, view, format }: Blind & { view: TableView; format: StudyFormat },
): string {
  const shown = blind ? studySnapshot(study, settings, true) : { study, settings };
  return formatStudy(tableOf(shown.study, shown.settings), view, format);
}

type Packing = Blind & { videos?: VideoChoice };

export const studyVideoSize = ({ runs }: Study, _: unknown, choice: VideoChoice): Promise<VideoSize> =>
  videoSizeOf([...runs.values()], choice);

async function toPack(study: Study, settings: Settings, { blind, videos }: Packing): Promise<StudySnapshot> {
  if (videos) checkVideoSize(await studyVideoSize(study, settings, videos));
  return filmedStudy(study, settings, blind, videos);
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
