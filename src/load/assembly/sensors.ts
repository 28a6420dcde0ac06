import { counted } from "../../formats/counts";
import { quote, Refusal } from "../../formats/refusal";
import { NONE } from "../../formats/spans";
import type { Manifest, SensorFile } from "../../run/manifest";
import { type Notice, note } from "../../run/notice";
import { IDENTITY_ROLES } from "../../run/roles";
import { AXES, BODIES, SENSOR_CHANNELS, type SensorChannel, type SensorLog } from "../../run/sensor-log";
import { findColumn, numbersOf, textOf } from "../columns";
import type { FileGroup } from "../files/tables";
import { identify, withStretchesSettled } from "../mapping/identify";
import { mappedByName } from "../mapping/layout";
import { type ColumnUse, fileOf, isGuessed, type MappedTable, withRole } from "../mapping/mapped-table";
import { listColumns } from "../mapping/shape";
import { spreadLists } from "../mapping/spread-lists";
import { type Timeline, timelineOf } from "../mapping/timeline";
import { inUnitOfTime, restarted } from "./clock";
import type { EpisodeIndex } from "./episode-index";
import { type SampleColumn, SeriesBuilder, splitTimeline } from "./series";

type SensorMapping = Omit<SensorFile, "file">;

export interface SensorTable extends FileGroup {
  mapping: SensorMapping;
}

const MOST_TAGS = 256;

function refuse(log: FileGroup, message: string, remedy: string): never {
  throw new Refusal({ file: fileOf(log), message, remedy });
}

/** The run's mapping, as far as this table has its columns. */
function manifestFor({ table, mapping }: SensorTable, { columns = {}, values, repeatedIds }: Manifest): Manifest {
  const has = (names: string | string[] | null | undefined): boolean =>
    names === null || [names ?? []].flat().some((name) => findColumn(table, name) !== undefined);
  const roles = IDENTITY_ROLES.filter((role) => has(columns[role])).map((role) => [role, columns[role]]);
  const time = mapping.columns?.time ?? (columns.time && has(columns.time) ? columns.time : undefined);
  const off = { success: null, failed: null, duration: null, done: null, onset: null, monitor: null };
  return { format: 1, values, repeatedIds, columns: { ...Object.fromEntries(roles), ...off, time } };
}

export const mappedSensors = (sensors: SensorTable, manifest: Manifest): MappedTable => ({
  ...mappedByName(sensors, manifestFor(sensors, manifest)),
  holds: "sensors",
});

function timelineOfSensors(sensors: SensorTable, scoreTimes: string[], manifest: Manifest): Timeline {
  const [own, named] = [manifestFor(sensors, manifest), mappedSensors(sensors, manifest)];
  const { roles, table } = named;
  for (const name of Object.values(sensors.mapping.columns ?? {})) {
    if (findColumn(table, name) !== undefined) continue;
    refuse(sensors, `It has no column ${quote(name)}.`, 'Correct it under "sensors" in run.json.');
  }
  for (const role of ["episode", "time"] as const) {
    if (roles[role].length > 0) continue;
    refuse(sensors, `A sensor table needs a column for the ${role}.`, "Add it, or name it in run.json.");
  }
  const time = roles.time.find((name) => scoreTimes.includes(name)) ?? roles.time[0];
  const narrowed = IDENTITY_ROLES.filter((role) => isGuessed(own, role)).reduce(
    (log, role) => withRole(log, role, roles[role].slice(0, 1)),
    withRole(named, "time", [time]),
  );
  const lists = listColumns(narrowed);
  const spread = lists.includes(time) ? spreadLists(narrowed, lists, [time]) : narrowed;
  const log = withStretchesSettled(identify(spread, own), own);
  const times = numbersOf(log.table, time);
  const scale = manifest.sensorTimeScale;
  return timelineOf(log, scale === undefined ? times : times.map((value) => inUnitOfTime(value, scale)));
}

function strayRows({ log, episodeOf: { edges, values } }: Timeline): Notice[] {
  const rows = values.reduce((sum, episode, s) => sum + (episode === NONE ? edges[s + 1] - edges[s] : 0), 0);
  if (rows === log.table.rows) {
    refuse(log, "None of its episodes is among the run's.", "Write the task and episode exactly as the scores do.");
  }
  const message = `${counted(rows, "row")} of ${fileOf(log)} for episodes that are not in the run: passed over.`;
  return rows > 0 ? [note("stray-sensor-rows", message)] : [];
}

function sourcesOf(mapping: SensorMapping, timeline: Timeline): [SensorChannel, SampleColumn][] {
  const { log } = timeline;
  const { columns = {}, tags = {} } = mapping;
  const find = (name: keyof typeof columns): string | undefined => findColumn(log.table, columns[name] ?? name);
  const sources = SENSOR_CHANNELS.flatMap((channel): [SensorChannel, SampleColumn][] => {
    const column = find(channel);
    return column === undefined ? [] : [[channel, { timeline, column }]];
  });
  const tagColumn = find("tag");
  if (tagColumn === undefined) return sources;
  const text = textOf(log.table, tagColumn);
  const seen = `Its tags are ${text.words.slice(0, 12).map(quote).join(", ")}.`;
  if (text.words.length > MOST_TAGS)
    refuse(log, "It has over 256 different tags.", "Keep the rows of the object, the goal and the hand.");
  const parts = splitTimeline(timeline, text);
  const bodies = BODIES.filter((body) => tags[body] !== undefined || parts.has(body));
  if (bodies.length === 0) {
    const example = `"sensors": [{ "file": ${quote(fileOf(log))}, "tags": { "object": ${quote(text.words[0] ?? "1")} } }]`;
    refuse(
      log,
      `Nothing says which tag is the object, the goal or the hand. ${seen}`,
      `Say so in run.json: ${example}.`,
    );
  }
  for (const body of bodies) {
    const part = parts.get(String(tags[body] ?? body));
    if (!part)
      refuse(
        log,
        `The ${body}'s tag, ${quote(String(tags[body]))}, is never detected. ${seen}`,
        'Correct it under "sensors" in run.json.',
      );
    for (const axis of AXES) {
      const column =
        find(axis) ??
        refuse(
          log,
          `A row per detection needs the column ${quote(axis)}.`,
          'Add it, or name it under "sensors" in run.json.',
        );
      sources.push([`${body}_${axis}`, { timeline: part, column }]);
    }
  }
  return sources;
}

export interface Sensors {
  log: SensorLog | null;
  tables: MappedTable[];
  uses: ColumnUse[];
  notices: Notice[];
}

/** Sensor tables join the run's episodes, and never add one or make one longer. `origins` restart their times. */
export function readSensors(
  tables: SensorTable[],
  scores: Timeline[],
  index: EpisodeIndex,
  origins: Float64Array,
  manifest: Manifest,
): Sensors {
  const scoreTimes = scores.flatMap(({ log }) => log.roles.time);
  const timelines = tables.map((table) =>
    restarted(index.join(timelineOfSensors(table, scoreTimes, manifest)), origins),
  );
  const notices = timelines.flatMap(strayRows);
  const found = timelines.flatMap((timeline, i) => sourcesOf(tables[i].mapping, timeline));
  const builder = new SeriesBuilder(index, manifest);
  const channels: SensorLog["channels"] = {};
  for (const channel of SENSOR_CHANNELS) {
    const sources = found.filter(([name]) => name === channel).map(([, source]) => source);
    if (sources.length === 0) continue;
    const series = builder.seriesOf(sources);
    const isReversed = channel === "gripper_command" && manifest.gripperCommand === "1-opens";
    channels[channel] = isReversed ? { ...series, value: series.value.map((value) => 1 - value) } : series;
  }
  const tags = tables.flatMap(({ files, table, mapping }): ColumnUse[] => {
    const column = findColumn(table, mapping.columns?.tag ?? "tag");
    return column === undefined ? [] : [{ files, column, as: "tag" }];
  });
  return {
    log: tables.length > 0 ? { files: tables.flatMap(({ files }) => files.map(({ path }) => path)), channels } : null,
    tables: timelines.map(({ log }) => log),
    uses: [...tags, ...found.map(([as, { timeline, column }]) => ({ files: timeline.log.files, column, as }))],
    notices,
  };
}
