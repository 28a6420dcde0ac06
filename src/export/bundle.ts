import { strToU8 } from "fflate";
import { sum } from "../basics/arrays";
import { numberedApart } from "../basics/numbered-apart";
import { rolesFromPaths } from "../load/mapping/from-paths";
import type { Settings } from "../metrics/settings";
import { settingsToText } from "../metrics/settings-text";
import { editsTable } from "../onsets/edits-table";
import { originalMapping } from "../protocol/mapping";
import { leftOutOf } from "../protocol/mismatches";
import { ownSettings, protocolOf } from "../protocol/settings-of";
import { tidyColumns, tidyMapping } from "../protocol/tidy-mapping";
import { ONSET_EDITS_FILE } from "../run/episodes";
import { listExclusions } from "../run/excluded";
import { EXCLUSIONS_FILE, exclusionsTable } from "../run/exclusions";
import {
  MANIFEST_FILE,
  type Manifest,
  type MonitorDefinition,
  PROTOCOL_FILE,
  RUN_FORMAT,
  THRESHOLD_FILE,
} from "../run/manifest";
import { type Run, savedThresholdsOf } from "../run/run";
import { cellCount, encodeCsv, encodeParquet } from "./encode-table";
import type { Snapshot } from "./snapshot";
import { FORMULA, jsonText, slug } from "./text";
import { episodeTable, hasClusters, loggedColumns, sampleTables, type TidyTable } from "./tidy-tables";
import { withVideoColumns } from "./videos";
import type { Files } from "./zip";

/** Above this, writing numbers as text takes longer than loading the run did. */
const MOST_CSV_CELLS = 600_000;

/** A quote in front of a name that looks like a formula would make it another name, so that needs Parquet. */
function suitsCsv(tables: TidyTable[]): boolean {
  const hasFormula = ({ texts, numbers }: TidyTable): boolean =>
    [[...numbers.keys()], ...texts.values()].some((column) => column.some((text) => FORMULA.test(text)));
  return sum(tables, cellCount) <= MOST_CSV_CELLS && !tables.some(hasFormula);
}

/** As declared, since a lock is compared with that. Guessed monitors are declared as they were guessed. */
function definitionsOf({ manifest, monitors }: Run): MonitorDefinition[] {
  const guessed = monitors.map(({ definition: { threshold, ...rest } }) => (threshold ? { ...rest, threshold } : rest));
  return manifest.monitors ?? guessed;
}

/** As a link has them. Undefined where they are the ones that the bundle opens with anyway. */
export function chosenSettings(own: Settings, chosen: Settings): string | undefined {
  const [usual, text] = [own, chosen].map((settings) => `${new URLSearchParams(settingsToText(settings))}`);
  return text === usual ? undefined : text;
}

/** What the tidy tables cannot show, and without which the bundle would look better than the run. */
function exportedFacts({ run, settings, videos }: Snapshot): Manifest["exported"] {
  const { taskNames: tasks, streamNames: streams } = run.episodes;
  const isSorted = [tasks, streams].every((names) => names.every((name, i) => i === 0 || names[i - 1] < name));
  const fromPaths = rolesFromPaths(run);
  return {
    settings: chosenSettings(ownSettings(run), settings),
    leftOut: leftOutOf(run),
    notices: run.notices.map(({ offer: _, ...notice }) => notice),
    audited: true,
    order: isSorted ? undefined : { tasks, streams },
    fromPaths: fromPaths.length > 0 ? fromPaths : undefined,
    videoAlignment: run.manifest.videoAlignment ? undefined : videos?.alignment,
  };
}

/**
 * The run in the tidy layout, with only the columns in use. It reopens to the same report and status.
 * Tables are CSV where that is quick and safe; otherwise, or when `compact`, they are Parquet.
 */
export function bundleFiles(exported: Snapshot, compact: boolean): Files {
  const { run, videos } = exported;
  const scores = loggedColumns(run);
  const names = tidyColumns([
    ...scores.keys(),
    ...run.monitors.flatMap(({ definition }) => definition.alarmTime ?? []),
  ]);
  const steps = sampleTables(run, names, "steps", scores);
  const sensors = sampleTables(run, names, "sensors", new Map(Object.entries(run.sensors?.channels ?? {})));
  const episodes = episodeTable(run, names);
  const filmed = videos?.files.size ? withVideoColumns(episodes, videos) : undefined;
  const tables = [filmed?.table ?? episodes, ...steps, ...sensors];
  const [extension, encode] = !compact && suitsCsv(tables) ? ["csv", encodeCsv] : ["parquet", encodeParquet];
  const pathOf = ({ name }: TidyTable): string => `${name}.${extension}`;

  const files: Files = new Map(tables.map((table) => [pathOf(table), encode(table)]));
  if (run.onsetEdits.length > 0) files.set(ONSET_EDITS_FILE, strToU8(editsTable(run.onsetEdits)));
  if (run.exclusions.length > 0) files.set(EXCLUSIONS_FILE, strToU8(exclusionsTable(listExclusions(run))));
  const inProtocol = protocolOf(run)?.savedThresholds?.map(({ monitor }) => monitor.name) ?? [];
  const loose = savedThresholdsOf(run).filter(({ monitor }) => !inProtocol.includes(monitor.name));
  for (const [i, saved] of loose.entries()) {
    files.set(i === 0 ? THRESHOLD_FILE : `threshold-${i + 1}.json`, strToU8(jsonText(saved)));
  }
  const { origin, source, licence, description, timeUnit, protocolDigest, openedAt, calibrationEpisodes, claims } =
    run.manifest;
  const manifest: Manifest = {
    format: RUN_FORMAT,
    name: run.name,
    origin,
    source,
    licence,
    description,
    timeUnit,
    files: [...files.keys()],
    ...tidyMapping(names, steps.length + sensors.length > 0, hasClusters(run.episodes)),
    sensors: sensors.length > 0 ? sensors.map(pathOf) : undefined,
    videos: filmed?.videos,
    videoAlignment: run.manifest.videoAlignment,
    asIs: videos?.asIs.length ? videos.asIs : undefined,
    monitors: definitionsOf(run),
    protocolDigest,
    openedAt,
    calibrationEpisodes,
    claims,
    tidiedFrom: originalMapping(run.manifest),
    exported: exportedFacts(exported),
  };
  files.set(MANIFEST_FILE, strToU8(jsonText(manifest)));
  if (run.protocol !== null) files.set(PROTOCOL_FILE, strToU8(jsonText(run.protocol)));
  return new Map([...files, ...(videos?.files ?? [])]);
}

/** A folder for each of several bundles, by its name. */
export const foldersOf = (names: string[]): string[] => numberedApart(names.map((name) => `runs/${slug(name)}`));
