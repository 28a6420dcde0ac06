import { counted } from "../formats/counts";
import { stemOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { assemble } from "./assembly/assemble";
import { refuseNoOutcome } from "./assembly/outcomes";
import { Roster } from "./assembly/roster";
import { mixedConditions } from "./checks/conditions";
import { leakedEpisodes } from "./checks/leaked-episodes";
import { lookalikeTasks } from "./checks/lookalike-tasks";
import { addDerived } from "./derive";
import { describeSheets } from "./describe";
import { type Inventory, takeInventory } from "./files/inventory";
import { type ReadingOptions, readAll } from "./files/read-all";
import { addFactsFromSafeNames } from "./guesses/file-names";
import { guessGroups } from "./guesses/json-groups";
import { guessTasksFromFiles } from "./guesses/task-from-file";
import { identifyByColumns, identifyByPlace, identifySplitsByName, refuseUnidentified } from "./identify";
import type { Manifest } from "./manifest";
import type { Notice } from "./notice";
import { readEdits } from "./read-edits";
import { readSensors, sensorSheetOf } from "./read-sensors";
import type { Reading } from "./reading";
import { attachReading } from "./refused";
import type { Run } from "./run";
import { shapeSheets, sheetOf } from "./shape-sheets";
import { type Context, fileOf, type Sheet } from "./sheet";

export interface LoadRequest extends Pick<ReadingOptions, "onProgress"> {
  /** Takes the place of the files' own run.json. */
  manifest?: Manifest;
  /** The run came by a link with a digest: it is its author's statement, and opens in spite of a question. */
  published?: boolean;
}

export type LoadOptions = ReadingOptions & LoadRequest;

function enrol(sheets: Sheet[], context: Context): Roster {
  const { manifest, notices } = context;
  for (const sheet of sheets) {
    guessGroups(sheet, manifest);
    identifyByColumns(sheet, manifest);
    if (sheet.roles.episode.length === 0) identifyByPlace(sheet);
  }
  refuseUnidentified(sheets, manifest);
  refuseNoOutcome(sheets);
  guessTasksFromFiles(sheets, context, identifySplitsByName(sheets, context));
  const roster = new Roster(sheets);
  if (!roster.has("task") && manifest.columns?.task !== null) {
    const message =
      "No column names the task, so all episodes are ranked as one. If there are several tasks, their difficulty counts as skill: name the task in the Data view or run.json, or cut it from an id there.";
    notices.push({ code: "one-task", level: "warning", message });
  }
  return roster;
}

/** A table that is passed over, and longer than a summary would be, may be a log under unknown names. */
function unreadTables(sheets: Sheet[], episodes: number): Notice[] {
  return sheets
    .filter(({ holds, table }) => holds === "nothing" && table.rows >= episodes)
    .map((sheet) => ({
      code: "table-passed-over",
      level: "warning",
      message: `${fileOf(sheet)} has ${counted(sheet.table.rows, "row")}, but no column for the episode or the time, so it is passed over.`,
    }));
}

function runName({ manifest, logs, folderName }: Inventory): string {
  const byFiles =
    logs.length === 1 ? stemOf(logs[0].path) : `${stemOf(logs[0].path)} and ${counted(logs.length - 1, "more file")}`;
  return manifest.name ?? ((logs.length > 1 && folderName) || byFiles);
}

/** Reads a run, or throws a Refusal that `refusedOf` can turn into a question. */
export async function loadRun(files: SourceFile[], options: LoadOptions = {}): Promise<Run> {
  const inventory = await takeInventory(files, options.manifest);
  const { manifest, savedManifest, protocol, leftOut } = inventory;
  const tables = await readAll(inventory, options);
  const context: Context = { manifest, notices: [] };
  let sheets = tables.logs.map((group) => sheetOf(group, manifest));
  const readingSoFar = (): Reading => ({
    ...describeSheets(sheets, manifest),
    ...{ manifest: inventory.given, passedOver: inventory.passedOver, monitors: manifest.monitors ?? [], padding: 0 },
  });
  try {
    const all = [...tables.logs, ...tables.sensors.map(({ group }) => group)].map(({ table }) => table);
    if (!manifest.derive?.some(({ from }) => from === "$file")) all.forEach(addFactsFromSafeNames);
    addDerived(all, manifest, inventory.folderName);
    const logSheets = tables.logs.map((group) => sheetOf(group, manifest));
    const sensorSheets = tables.sensors.map(({ group, mapping }) => sensorSheetOf(group, mapping, manifest));
    sheets = [...logSheets, ...sensorSheets];
    const roster = enrol(shapeSheets(logSheets, manifest), context);
    const { episodes, monitors, origins, padding } = assemble(roster, context);
    const sensors = readSensors(sensorSheets, roster, origins, context);
    const found = [
      ...context.notices,
      ...unreadTables(sheets, episodes.count),
      ...lookalikeTasks(episodes),
      ...leakedEpisodes(episodes, monitors),
      ...mixedConditions(roster, episodes, manifest),
    ];
    const inherited = (manifest.exported?.notices ?? []).map(
      (notice) => found.find(({ message }) => message === notice.message) ?? notice,
    );
    const reading = readingSoFar();
    const summaries = reading.tables.filter(({ holds }) => holds === "nothing").flatMap((table) => table.files);
    return {
      ...{ name: runName(inventory), manifest, savedManifest, protocol, episodes, monitors, sensors, leftOut },
      onsetEdits: tables.edits ? readEdits(tables.edits) : [],
      files: [
        ...inventory.own,
        ...inventory.logs,
        ...inventory.sensors,
        ...(inventory.edits ? [inventory.edits] : []),
      ].map(({ path, blob }) => ({ path, blob })),
      notices: [...new Set([...inherited, ...found])],
      reading: {
        ...reading,
        padding,
        monitors: monitors.map(({ definition }) => definition),
        passedOver: [...reading.passedOver, ...summaries.map(({ path }) => ({ path, reason: "it holds no episodes" }))],
      },
    };
  } catch (error) {
    if (error instanceof Refusal) attachReading(error, readingSoFar());
    throw error;
  }
}

/** A run's files, which can be read under one mapping after another. */
export class RunLoader {
  constructor(
    private readonly files: SourceFile[],
    private readonly options: ReadingOptions = {},
  ) {}

  load(request: LoadRequest = {}): Promise<Run> {
    return loadRun(this.files, { ...this.options, ...request });
  }
}
