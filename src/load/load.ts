import { byText } from "../basics/arrays";
import { counted } from "../formats/counts";
import { download } from "../formats/download";
import { stemOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { type Manifest, RUN_FORMAT } from "../run/manifest";
import type { Notice } from "../run/notice";
import type { Reading } from "../run/reading";
import { RefusedRun } from "../run/refused";
import type { Run } from "../run/run";
import { assemble } from "./assembly/assemble";
import { findClusters } from "./assembly/clusters";
import { EpisodeIndex, type Identities } from "./assembly/episode-index";
import { asMonitor } from "./assembly/monitors";
import { readEdits } from "./assembly/onset-edits";
import { mappedSensors, type SensorTable } from "./assembly/sensors";
import { readSlices } from "./assembly/slices";
import { auditRows, auditRun, settle } from "./audit/audit";
import type { Finding } from "./audit/finding";
import { describeTables } from "./describe";
import { Doubt } from "./doubt";
import { Memo } from "./files/folder";
import { type Inventory, takeInventory } from "./files/inventory";
import { partOf, partsOf, type Where } from "./files/parts";
import { type ReadingOptions, readAll, type Tables } from "./files/read-all";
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
import { findVideos, takeStock, type VideoStock, withVideos } from "./videos/find";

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
}

export type LoadOptions = ReadingOptions & LoadRequest;

/** The files as tables. `copies` are the files that were left out, each with the one that it equals. */
interface Source {
  inventory: Inventory;
  tables: Tables;
  copies: Map<string, string>;
  stock: VideoStock;
}

/** Each table with the columns that paths and run.json add, and with the roles that its columns' names suggest. */
function byName({ inventory, tables }: Source, manifest: Manifest): { logs: MappedTable[]; sensors: SensorTable[] } {
  const planned = (inventory.protocol as { tasks?: unknown } | null)?.tasks;
  const cited = [planned ?? [], manifest.claims?.map(({ task }) => task) ?? []].flat().map(String);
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

function refusedRun(error: Refusal, reading: Reading, manifest: Manifest, source?: Source): RefusedRun {
  const tried = source && ((answer: Manifest) => episodesUnder(source, answer));
  const question = error instanceof Doubt ? questionOf(error.inquiry, manifest, tried) : null;
  return new RefusedRun({ problems: error.problems, unlisted: error.unlisted, reading, question });
}

/** From tables to a run: their mapping, then the run, then its audit. */
function interpret(source: Source, { published = false, calibrating = false, by }: LoadRequest): Run {
  const { inventory, tables, copies } = source;
  const { manifest, savedManifest, protocol, leftOut, own, edits } = inventory;
  const isPublished = published || manifest.exported !== undefined;
  const audit = (findings: Iterable<Finding>): Notice[] =>
    manifest.exported?.audited ? [] : settle(findings, manifest, isPublished);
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
    const timelines = withEndColumns(timelinesOf(keyed, manifest), manifest);
    const logs = step(timelines.map(({ log }) => log));

    const assembly = assemble(timelines, named.sensors, manifest, calibrating);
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
      ...audit(auditRun(assembly, manifest, run)),
      ...noticesOfTasks(logs, run.episodes, manifest),
      ...noticesOfAnswers(manifest),
      ...noticesOfFiles(inventory, laidOut, [...copies.keys()]),
      ...assembly.notices,
    ];
    const whole = calibrating ? { ...run, notices } : withSavedThresholds({ ...run, notices }, inventory.thresholds);
    return { ...whole, notices: withInherited(whole.notices, manifest) };
  } catch (error) {
    throw error instanceof Refusal ? refusedRun(error, readingOf(source, steps), manifest, source) : error;
  }
}

/** A run's files, which can be read under one mapping after another. Their tables are parsed once. */
export class RunLoader {
  private readonly memo = new Memo();
  private readonly downloads = new Map<string, Blob>();
  private all: Tables | undefined;
  private distinct: Tables | undefined;

  constructor(
    private readonly files: SourceFile[],
    private readonly options: ReadingOptions = {},
    /** Videos that a study keeps beside its runs, by their paths from this one. */
    private readonly nearby: SourceFile[] = [],
  ) {}

  /** Throws a Refusal, which `refusedOf` turns into plain data with its question. */
  async load(request: LoadRequest = {}): Promise<Run> {
    const { where, onProgress = this.options.onProgress } = request;
    const source = await this.read(await this.inventory(request), { ...this.options, onProgress });
    return interpret(where ? { ...source, tables: partOf(source.tables, where) } : source, request);
  }

  /** Each combination of values that these columns have, for `where`. */
  async parts(columns: string[]): Promise<Where[]> {
    return partsOf((await this.read(await this.inventory({}), this.options)).tables, columns);
  }

  private async inventory({ manifest: edited, calibrating = false }: LoadRequest): Promise<Inventory> {
    const fetch = async (url: string): Promise<Blob> => {
      this.downloads.set(url, this.downloads.get(url) ?? (await download(url)));
      return this.downloads.get(url) as Blob;
    };
    try {
      return await takeInventory(this.files, edited, this.memo, fetch, calibrating);
    } catch (error) {
      if (!(error instanceof Doubt)) throw error;
      const manifest = edited ?? { format: RUN_FORMAT };
      throw refusedRun(
        error,
        { manifest, tables: [], hosted: [], passedOver: [], roles: {}, monitors: [], padding: 0 },
        manifest,
      );
    }
  }

  private async read(inventory: Inventory, options: ReadingOptions): Promise<Source> {
    this.all = await readAll(inventory, options, this.all);
    const stock = await takeStock(inventory, this.nearby, this.memo);
    const whole = { inventory, tables: this.all, copies: new Map<string, string>(), stock };
    const copies = inventory.logs.length > 1 ? copiesIn(whole) : whole.copies;
    if (copies.size === 0) return whole;
    const logs = inventory.logs.filter(({ path }) => !copies.has(path));
    this.distinct = await readAll({ ...inventory, logs }, options, this.distinct ?? this.all);
    return { inventory, tables: this.distinct, copies, stock };
  }
}

/** Columns from paths count: two equal files that run.json makes two monitors are no copies. */
function copiesIn(source: Source): Map<string, string> {
  try {
    return findCopiedFiles(byName(source, source.inventory.manifest).logs);
  } catch (error) {
    // The mapping will refuse it again, and show what was read.
    if (error instanceof Refusal) return source.copies;
    throw error;
  }
}

export const loadRun = (files: SourceFile[], options: LoadOptions = {}): Promise<Run> =>
  new RunLoader(files, options).load(options);
