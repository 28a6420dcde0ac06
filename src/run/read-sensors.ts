import { SPARE_WORDS } from "../formats/column";
import { counted } from "../formats/counts";
import { quote } from "../formats/refusal";
import { NONE } from "../formats/spans";
import { byEpisode } from "./assembly/arrange";
import { checkedSeries } from "./assembly/clashes";
import { restart } from "./assembly/clock";
import type { Roster } from "./assembly/roster";
import { type Timeline, timelineOf } from "./assembly/timeline";
import { splitTimeline, type Track } from "./assembly/tracks";
import { findColumn, numbersOf, textOf } from "./columns";
import type { FileGroup } from "./files/tables";
import { listColumns } from "./guesses/shape";
import { identifyByColumns } from "./identify";
import type { Manifest, SensorFile } from "./manifest";
import { Doubt, offering } from "./refused";
import { IDENTITY_ROLES } from "./roles";
import { AXES, BODIES, SENSOR_CHANNELS, type SensorChannel, type SensorLog } from "./sensor-log";
import { sheetOf } from "./shape-sheets";
import { type Context, fileOf, type Sheet, take } from "./sheet";
import { spreadLists } from "./spread-lists";

type Mapping = Omit<SensorFile, "file">;

export interface SensorSheet extends Sheet {
  mapping: Mapping;
  /** The run's mapping, as far as this table has its columns. */
  manifest: Manifest;
}

function refuse(sheet: Sheet, message: string, remedy: string): never {
  throw new Doubt({ file: fileOf(sheet), message, remedy }, offering());
}

export function sensorSheetOf(group: FileGroup, mapping: Mapping, { columns = {}, values }: Manifest): SensorSheet {
  const has = (names: string | string[] | null | undefined): boolean =>
    names === null || [names ?? []].flat().some((name) => findColumn(group.table, name) !== undefined);
  const roles = IDENTITY_ROLES.filter((role) => has(columns[role])).map((role) => [role, columns[role]]);
  const time = mapping.columns?.time ?? (columns.time && has(columns.time) ? columns.time : undefined);
  const off = { success: null, failed: null, duration: null, done: null, onset: null, monitor: null };
  const manifest: Manifest = { format: 1, values, columns: { ...Object.fromEntries(roles), ...off, time } };
  return { ...sheetOf(group, manifest), holds: "sensors", mapping, manifest };
}

function timelineOfSensors(sheet: SensorSheet, roster: Roster, scoreTimes: string[], { notices }: Context): Timeline {
  const { roles } = sheet;
  for (const name of Object.values(sheet.mapping.columns ?? {})) {
    if (findColumn(sheet.table, name) === undefined)
      refuse(sheet, `It has no column ${quote(name)}.`, 'Correct it under "sensors" in run.json.');
  }
  for (const role of ["episode", "time"] as const) {
    if (roles[role].length === 0)
      refuse(sheet, `A sensor table needs a column for the ${role}.`, `Add it, or name it in run.json.`);
  }
  roles.time = [roles.time.find((name) => scoreTimes.includes(name)) ?? roles.time[0]];
  if (listColumns(sheet).includes(roles.time[0])) spreadLists(sheet, listColumns(sheet), roles.time);
  identifyByColumns(sheet, sheet.manifest);
  const episodeOf = roster.match(sheet, false);
  const strays = episodeOf.values.filter((episode) => episode === NONE).length;
  if (strays === episodeOf.values.length) {
    refuse(sheet, "None of its episodes is among the run's.", "Write the task and episode exactly as the scores do.");
  }
  if (strays > 0) {
    const rows = episodeOf.values.reduce(
      (sum, episode, s) => sum + (episode === NONE ? episodeOf.edges[s + 1] - episodeOf.edges[s] : 0),
      0,
    );
    const message = `${counted(rows, "row")} of ${fileOf(sheet)} for episodes that are not in the run: passed over.`;
    notices.push({ code: "stray-sensor-rows", level: "note", message });
  }
  return timelineOf(sheet, byEpisode(episodeOf, roster.identities.count), numbersOf(sheet.table, roles.time[0]));
}

function tracksOf(sheet: SensorSheet, timeline: Timeline): [SensorChannel, Track][] {
  const { columns = {}, tags = {} } = sheet.mapping;
  const find = (name: keyof typeof columns): string | undefined => findColumn(sheet.table, columns[name] ?? name);
  const tracks = SENSOR_CHANNELS.flatMap((channel): [SensorChannel, Track][] => {
    const column = find(channel);
    return column === undefined ? [] : [[channel, { timeline, column }]];
  });
  const tagColumn = find("tag");
  if (tagColumn === undefined) return tracks;
  take(sheet, tagColumn, "tag");
  const text = textOf(sheet.table, tagColumn);
  const seen = `Its tags are ${text.words.slice(0, 12).map(quote).join(", ")}.`;
  if (text.words.length > SPARE_WORDS)
    refuse(sheet, "It has over 256 different tags.", "Keep the rows of the object, the goal and the hand.");
  const parts = splitTimeline(timeline, text);
  const bodies = BODIES.filter((body) => tags[body] !== undefined || parts.has(body));
  if (bodies.length === 0) {
    const example = `"sensors": [{ "file": ${quote(fileOf(sheet))}, "tags": { "object": ${quote(text.words[0] ?? "1")} } }]`;
    refuse(
      sheet,
      `Nothing says which tag is the object, the goal or the hand. ${seen}`,
      `Say so in run.json: ${example}.`,
    );
  }
  for (const body of bodies) {
    const part = parts.get(String(tags[body] ?? body));
    if (!part)
      refuse(
        sheet,
        `The ${body}'s tag, ${quote(String(tags[body]))}, is never detected. ${seen}`,
        'Correct it under "sensors" in run.json.',
      );
    for (const axis of AXES) {
      const column =
        find(axis) ??
        refuse(
          sheet,
          `A row per detection needs the column ${quote(axis)}.`,
          'Add it, or name it under "sensors" in run.json.',
        );
      tracks.push([`${body}_${axis}`, { timeline: part, column }]);
    }
  }
  return tracks;
}

/** Sensor tables join the run's episodes, and never add one or make one longer. */
export function readSensors(
  sheets: SensorSheet[],
  roster: Roster,
  origins: Float64Array,
  context: Context,
): SensorLog | null {
  if (sheets.length === 0) return null;
  const scoreTimes = [...roster.episodeOf.keys()].flatMap(({ roles }) => roles.time);
  const found = sheets.flatMap((sheet) => {
    const timeline = timelineOfSensors(sheet, roster, scoreTimes, context);
    restart(timeline, origins);
    return tracksOf(sheet, timeline);
  });
  const channels: SensorLog["channels"] = {};
  for (const channel of SENSOR_CHANNELS) {
    const tracks = found.filter(([name]) => name === channel).map(([, track]) => track);
    for (const { timeline, column } of tracks) take(timeline.sheet, column, channel);
    if (tracks.length > 0) channels[channel] = checkedSeries(tracks, roster, context.manifest);
  }
  return { files: sheets.flatMap(({ files }) => files.map(({ path }) => path)), channels };
}
