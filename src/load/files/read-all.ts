import { groupBy, sum } from "../../basics/arrays";
import { inParallel } from "../../formats/in-parallel";
import type { Pool } from "../../formats/jobs";
import { checkLimit } from "../../formats/limits";
import type { Plan } from "../../formats/plan";
import { FileReading, type ReadFile } from "../../formats/read-file";
import type { Progress, SourceFile } from "../../formats/source-file";
import type { Table } from "../../formats/table";
import type { Manifest } from "../../run/manifest";
import type { Inventory } from "./inventory";
import { EDITS_PLAN, planOf, sensorPlanOf } from "./plan-of";
import { type FileGroup, groupFiles, StoredGroup } from "./tables";

export interface ReadingOptions {
  pool?: Pool;
  onProgress?(progress: Progress): void;
  /** About how much text each core takes at a time. No result depends on it. */
  chunkBytes?: number;
  /** Keys that are laid over the run's own run.json, or in a study over each run's. */
  mapping?: Partial<Manifest>;
}

type Sensor = Inventory["sensors"][number];

/** Tables are shared between readings, so nothing may change them. */
export interface Tables {
  logs: FileGroup[];
  sensors: { group: FileGroup; mapping: Sensor["mapping"] }[];
  edits: Table | null;
  /** What a later reading can reuse. */
  stored: StoredGroup[];
}

/** Files that are read under one plan. Those of them with the same columns make a table. */
interface FileSet {
  files: SourceFile[];
  plan: Plan;
}

/** Each report repaints the page, which takes a core from the reading. */
const PROGRESS_MS = 200;

function progressReporter(total: number, onProgress: ReadingOptions["onProgress"]): (bytes: number) => void {
  let done = 0;
  let told = Date.now();
  return (bytes) => {
    done += bytes;
    if (Date.now() - told < PROGRESS_MS) return;
    told = Date.now();
    onProgress?.({ stage: "reading", done: Math.min(done, total), total });
  };
}

/** The earlier groups whose files are all still there, and that hold what the plan needs. */
function stillValid(earlier: StoredGroup[], { files, plan }: FileSet): StoredGroup[] {
  const blobs = new Map(files.map(({ path, blob }) => [path, blob]));
  const isSame = (file: ReadFile): boolean => blobs.get(file.path) === file.blob && file.hasSameShape(plan);
  return earlier.filter((group) => group.files.every(isSame) && group.under(plan));
}

async function readSet(set: FileSet, reading: FileReading, earlier: StoredGroup[]): Promise<StoredGroup[]> {
  const { files, plan } = set;
  // Many small files spend their time waiting for the disk; large ones are spread over the cores anyway.
  const width = sum(files, ({ blob }) => blob.size) / files.length < 2 ** 18 ? 32 : 4;
  const valid = stillValid(earlier, set);
  const kept = new Map(valid.flatMap((group) => group.files.map((file) => [file.path, { file, group }])));
  const read = await inParallel(files, width, async (file) => kept.get(file.path)?.file ?? reading.read(file, plan));
  checkLimit(
    "rows",
    sum(read, ({ rows }) => rows),
    files[0].path,
  );
  const groups: StoredGroup[] = [];
  for (const members of groupFiles(read, plan)) {
    const old = kept.get(members[0].path)?.group;
    const isIntact = old?.files.length === members.length && old.files.every((file, i) => file === members[i]);
    // A file's columns live on only in the table that it joined, so one that joins another is read again.
    const fresh = (file: ReadFile): Promise<ReadFile> =>
      kept.has(file.path) ? reading.read(file, plan) : Promise.resolve(file);
    groups.push(isIntact ? old : new StoredGroup(await inParallel(members, width, fresh)));
  }
  return groups;
}

/** A run's tables. Those of `earlier` are given back, with no byte read, wherever a new reading would mean the same. */
export async function readAll(
  { manifest, logs, sensors, edits }: Pick<Inventory, "manifest" | "logs" | "sensors" | "edits">,
  { pool, onProgress, chunkBytes }: ReadingOptions,
  earlier?: Tables,
): Promise<Tables> {
  const total = sum([...logs, ...sensors], ({ blob }) => blob.size);
  checkLimit("bytes", total, logs[0].path);
  const reading = new FileReading({ pool, chunkBytes, onRead: progressReporter(total, onProgress) });
  const stored: StoredGroup[] = [];
  const tablesOf = async (files: SourceFile[], plan: Plan): Promise<FileGroup[]> => {
    const groups = await readSet({ files, plan }, reading, earlier?.stored ?? []);
    stored.push(...groups);
    return groups.map((group) => group.under(plan) as FileGroup);
  };
  const tables: Tables = { logs: await tablesOf(logs, planOf(manifest)), sensors: [], edits: null, stored };
  for (const alike of groupBy(sensors, ({ mapping }) => JSON.stringify([mapping.columns, mapping.tags])).values()) {
    const { mapping } = alike[0];
    for (const group of await tablesOf(alike, sensorPlanOf(manifest, mapping))) tables.sensors.push({ group, mapping });
  }
  if (edits) tables.edits = (await tablesOf([edits], EDITS_PLAN))[0].table;
  onProgress?.({ stage: "checking", done: total, total });
  return tables;
}
