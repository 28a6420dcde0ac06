import { byText } from "../basics/arrays";
import { counted } from "../formats/counts";
import { stemOf } from "../formats/file-kinds";
import { isFromLog } from "../formats/log-mark";
import { Refusal } from "../formats/refusal";
import { TEST } from "../run/episodes";
import { withoutExcluded } from "../run/excluded";
import { EXCLUSIONS_FILE, type Exclusion, excludedAmong } from "../run/exclusions";
import type { Manifest } from "../run/manifest";
import type { Notice } from "../run/notice";
import type { Reading } from "../run/reading";
import { RefusedRun } from "../run/refused";
import type { Run } from "../run/run";
import { assemble } from "./assembly/assemble";
import { type Assembly, withoutEpisodes } from "./assembly/assembly";
import { findClusters } from "./assembly/clusters";
import { EpisodeIndex, type Identities } from "./assembly/episode-index";
import { asMonitor } from "./assembly/monitors";
import { readEdits } from "./assembly/onset-edits";
import { withoutRunning } from "./assembly/running";
import { mappedSensors, type SensorTable } from "./assembly/sensors";
import { readSlices } from "./assembly/slices";
import { auditRows, auditRun, settle } from "./audit/audit";
import type { Finding } from "./audit/finding";
import { settleAsLogged } from "./audit/logged";
import { describeTables } from "./describe";
import { Doubt } from "./doubt";
import type { Declaration } from "./exclusions/read";
import type { PlaceInStudy } from "./exclusions/scope";
import type { Inventory } from "./files/inventory";
import type { Where } from "./files/parts";
import type { ReadingOptions, Tables } from "./files/read-all";
import { findCopiedFiles } from "./mapping/copied-files";
import { withDerived } from "./mapping/derive";
import { withEndColumns } from "./mapping/end-columns";
import { findEpisodes } from "./mapping/episodes";
import { namesTellSplits } from "./mapping/file-names";
import { layOut, mappedByName } from "./mapping/layout";
import { isDataSetIndex, withTaskNames } from "./mapping/lerobot";
import { type ColumnUse, fileOf, type MappedTable } from "./mapping/mapped-table";
import { timelinesOf } from "./mapping/timeline";
import { noticesOfAnswers, noticesOfFiles, noticesOfTasks } from "./notices";
import { questionOf } from "./questions";
import { withSavedThresholds } from "./saved-thresholds";
import { findVideos, type VideoStock, withVideos } from "./videos/find";

export interface LoadRequest extends Pick<ReadingOptions, "onProgress"> {
  /** Takes the place of the files' own run.json. */
  manifest?: Manifest;
  /** The run came by a link with a digest: it is its author's statement, and opens in spite of a question. */
  published?: boolean;
  /** The run is only to set a threshold: it needs no test episode, and thresholds that were saved before are left aside. */
  calibrating?: boolean;
  /** Only the rows that have these values are the run. */
  where?: Where;
  /** A column with one value for each episode, to keep as the run's `slices`. */
  by?: string;
  /** In a study: the run's labels, which say which shared exclusions are its own, and the protocol that the study cites. */
  study?: PlaceInStudy;
  cited?: string;
  /** The logs that are being written. An episode that may still be running in one is left out. */
  growing?: ReadonlySet<Blob>;
}

/** The files as tables. `copies` are the files that were left out, each with the one that it equals. */
export interface Source {
  inventory: Inventory;
  tables: Tables;
  copies: Map<string, string>;
  stock: VideoStock;
  declarations: Declaration[];
}

const planned = ({ protocol }: Inventory, key: "tasks" | "streams"): string[] =>
  [Object(protocol)[key] ?? []].flat().map(String);

/** Each table with the columns that paths and run.json add, and with the roles that its columns' names suggest. */
function byName({ inventory, tables }: Source, manifest: Manifest): { logs: MappedTable[]; sensors: SensorTable[] } {
  const cited = [...planned(inventory, "tasks"), ...(manifest.claims?.map(({ task }) => String(task)) ?? [])];
  const logs = withTaskNames(tables.logs, cited).filter((group) => !isDataSetIndex(group));
  const bySplit = manifest.columns?.split !== null && namesTellSplits(inventory.logs.map(({ path }) => path));
  const all = [...logs, ...tables.sensors.map(({ group }) => group)];
  const derived = withDerived(all, manifest, { folder: inventory.folderName, bySplit });
  return {
    logs: derived.slice(0, logs.length).map((group) => mappedByName(group, manifest)),
    sensors: tables.sensors.map(({ mapping }, i) => ({ ...derived[logs.length + i], mapping })),
  };
}

function episodesUnder(source: Source, manifest: Manifest): Identities {
  return new EpisodeIndex(findEpisodes(layOut(byName(source, manifest).logs, manifest), manifest)).identities;
}

/** `mapped` are the tables as far as their mapping got: of several for the same files, the last counts. */
function readingOf({ inventory, tables, copies }: Source, mapped: MappedTable[], uses: ColumnUse[] = []): Reading {
  const { manifest, given, hosted, passedOver } = inventory;
  const latest = [...new Map(mapped.map((log) => [log.files, log])).values()];
  const over = (groups: { files: { path: string }[] }[], reason: string) =>
    groups.flatMap(({ files }) => files.map(({ path }) => ({ path, reason })));
  const isSettled = latest.some(({ holds }) => holds === "samples" || holds === "episodes");
  return {
    ...describeTables(latest, uses, manifest),
    manifest: given,
    hosted,
    passedOver: [
      ...passedOver,
      ...[...copies].map(([path, original]) => ({ path, reason: `a copy of ${original}` })),
      ...over(tables.logs.filter(isDataSetIndex), "a data set's list of tasks or lengths"),
      ...over(
        latest.filter(({ holds }) => isSettled && holds === "nothing"),
        "it holds no episodes",
      ),
    ],
    monitors: manifest.monitors ?? [],
    padding: 0,
  };
}

function runName({ manifest, logs, folderName }: Inventory): string {
  const more = logs.length > 1 ? ` and ${counted(logs.length - 1, "more file")}` : "";
  return manifest.name ?? ((logs.length > 1 && folderName) || `${stemOf(logs[0].path)}${more}`);
}

/** A bundle repeats the notices of the logs that it was made from. */
function withInherited(found: Notice[], { exported }: Manifest): Notice[] {
  const inherited = (exported?.notices ?? []).map(
    (notice) => found.find(({ message }) => message === notice.message) ?? notice,
  );
  return [...new Set([...inherited, ...found])];
}

export function refusedRun(error: Refusal, reading: Reading, manifest: Manifest, source?: Source): RefusedRun {
  const tried = source && ((answer: Manifest) => episodesUnder(source, answer));
  const question = error instanceof Doubt ? questionOf(error.inquiry, manifest, tried) : null;
  return new RefusedRun({ problems: error.problems, unlisted: error.unlisted, reading, question });
}

/** A spoiled episode is odd, and its exclusion has said so: the audit asks only about the others. */
function auditCounted(assembly: Assembly, exclusions: Exclusion[], run: Run): Iterable<Finding> {
  const { manifest } = run;
  const rest = withoutEpisodes(assembly, excludedAmong(assembly.episodes, exclusions));
  if (rest === assembly) return auditRun(assembly, manifest, run);
  const episodes = { ...rest.episodes, cluster: findClusters(rest, manifest) };
  return auditRun(rest, manifest, { ...run, episodes, monitors: rest.monitors.map((one) => asMonitor(one, manifest)) });
}

function refuseAllExcluded({ episodes }: Run): void {
  if (episodes.split.includes(TEST)) return;
  const message = "It excludes every test episode, and every figure comes from those.";
  throw new Refusal({ file: EXCLUSIONS_FILE, message, remedy: "List only those that were lost or spoiled." });
}

/** From tables to a run: their mapping, then the run, then its audit. */
export function interpret(
  source: Source,
  { published = false, calibrating = false, by, growing, study }: LoadRequest,
): Run {
  const { inventory, tables, copies } = source;
  const { manifest, savedManifest, protocol, leftOut, own, edits } = inventory;
  const isPublished = published || manifest.exported !== undefined;
  const audit = (findings: Iterable<Finding>): Notice[] => {
    if (manifest.exported?.audited) return [];
    return tables.logs.every(isFromLog) ? settleAsLogged(findings, manifest) : settle(findings, manifest, isPublished);
  };
  // Every step's tables, so that a refusal can show how far the mapping got.
  const steps = tables.logs.map((group) => mappedByName(group, manifest));
  const step = <T extends MappedTable>(logs: T[]): T[] => {
    steps.push(...logs);
    return logs;
  };
  try {
    const named = byName(source, manifest);
    step([...named.logs, ...named.sensors.map((sensors) => mappedSensors(sensors, manifest))]);
    const laidOut = step(layOut(named.logs, manifest));
    const keyed = step(findEpisodes(laidOut, manifest)).sort((a, b) => byText(fileOf(a), fileOf(b)));
    const ofRows = audit(auditRows(laidOut, keyed, manifest));
    const unclosed = inventory.logs.filter(({ blob }) => growing?.has(blob)).map(({ path }) => path);
    const ended = withoutRunning(timelinesOf(keyed, manifest), unclosed, manifest);
    const timelines = withEndColumns(ended.timelines, manifest);
    const logs = step(timelines.map(({ log }) => log));

    const { exclusions, ...assembly } = assemble(timelines, named.sensors, manifest, calibrating, {
      rows: source.declarations,
      tasks: planned(inventory, "tasks"),
      streams: planned(inventory, "streams"),
      episodesPerTask: Number(Object(protocol).episodesPerTask ?? 0),
      study,
      mayStray: study !== undefined || growing !== undefined || calibrating,
    });
    step(assembly.sensors.tables);
    const monitors = assembly.monitors.map((monitor) => asMonitor(monitor, manifest));
    const filmed = findVideos(assembly, source.stock, manifest);
    const run: Run = {
      name: runName(inventory),
      manifest,
      savedManifest,
      protocol,
      episodes: { ...assembly.episodes, cluster: findClusters(assembly, manifest) },
      ...(by !== undefined && { slices: readSlices(assembly, by) }),
      monitors,
      sensors: assembly.sensors.log,
      ...(filmed && { videos: filmed.videos }),
      onsetEdits: tables.edits ? readEdits(tables.edits) : [],
      exclusions: [],
      otherEdits: inventory.otherEdits,
      files: [...own, ...inventory.logs, ...inventory.sensors, ...(edits ? [edits] : [])].map(({ path, blob }) => ({
        path,
        blob,
      })),
      leftOut,
      notices: [],
      reading: {
        ...withVideos(readingOf(source, steps, [...assembly.uses, ...(filmed?.uses ?? [])]), filmed, inventory),
        monitors: monitors.map(({ definition }) => definition),
        padding: assembly.padding,
      },
    };
    const notices = [
      ...ofRows,
      ...ended.notices,
      ...audit(auditCounted(assembly, exclusions, run)),
      ...noticesOfTasks(logs, run.episodes, manifest),
      ...noticesOfAnswers(manifest),
      ...noticesOfFiles(inventory, laidOut, [...copies.keys()]),
      ...assembly.notices,
    ];
    const declared = withoutExcluded({ ...run, notices }, exclusions);
    if (!calibrating) refuseAllExcluded(declared);
    const whole = calibrating ? declared : withSavedThresholds(declared, inventory.thresholds);
    return { ...whole, notices: withInherited(whole.notices, manifest) };
  } catch (error) {
    throw error instanceof Refusal ? refusedRun(error, readingOf(source, steps), manifest, source) : error;
  }
}

/** Columns from paths count: two equal files that run.json makes two monitors are no copies. */
export function copiesIn(source: Source): Map<string, string> {
  try {
    return findCopiedFiles(byName(source, source.inventory.manifest).logs);
  } catch (error) {
    // The mapping will refuse it again, and show what was read.
    if (error instanceof Refusal) return source.copies;
    throw error;
  }
}
