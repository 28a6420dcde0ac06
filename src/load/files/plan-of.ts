import { type Plan, plainName, type Use } from "../../formats/plan";
import { EDIT_TEXTS } from "../../run/episodes";
import type { Manifest, SensorFile } from "../../run/manifest";
import { ROLE_NAMES, ROLES, type Role, STAMP_NAMES } from "../../run/roles";
import { AXES, SENSOR_CHANNELS } from "../../run/sensor-log";

const USES: Record<Role, Use> = {
  episode: "episode",
  task: "id",
  split: "id",
  stream: "id",
  cluster: "id",
  monitor: "id",
  success: "outcome",
  failed: "outcome",
  done: "flag",
  mask: "flag",
  onsetFlag: "flag",
  time: "time",
  onset: "onset",
  duration: "length",
  sampleCount: "length",
};

type Entry = [name: string, use: Use];

const plainly = (entries: Entry[]): Map<string, Use> => new Map(entries.map(([name, use]) => [plainName(name), use]));

const guessesFor = (role: Role): Entry[] =>
  ROLE_NAMES[role].map((name) => [name, STAMP_NAMES.includes(name) ? "stamp" : USES[role]]);

/** Later entries win: text can still be read as numbers, but not the other way round. */
function namedColumns({ columns = {}, derive = [], videos = [] }: Manifest): Entry[] {
  const ofRoles = (roles: Role[]): Entry[] =>
    roles.flatMap((role) => [columns[role] ?? []].flat().map((name): Entry => [name, USES[role]]));
  // A column of paths has another text for each episode, which would be given up if nothing asked for it.
  const paths = [videos]
    .flat()
    .flatMap((one) => /^\{([^{}:]+)\}$/.exec(typeof one === "string" ? one : one.path)?.[1] ?? []);
  return [
    ...paths.map((name): Entry => [name, "id"]),
    ...ofRoles(["onset", "duration", "sampleCount", "time"]),
    ...derive.map(({ from }): Entry => [from, "id"]),
    ...ofRoles([
      "done",
      "mask",
      "onsetFlag",
      "cluster",
      "monitor",
      "task",
      "split",
      "stream",
      "success",
      "failed",
      "episode",
    ]),
  ];
}

export function planOf(manifest: Manifest): Plan {
  const guessed = plainly([
    ["task_description", "id"],
    ...ROLES.filter((role) => manifest.columns?.[role] === undefined).flatMap(guessesFor),
  ]);
  const monitors = (manifest.monitors ?? []).flatMap(({ name, column = name, threshold }) => [
    column,
    threshold ?? `${column}_threshold`,
    `${name}_threshold`,
  ]);
  // Where rows are per monitor, its values are in columns of these names.
  const scores = [...monitors, "score", "value", "threshold", "score_threshold"];
  return {
    named: plainly([
      ...scores.filter((name) => !guessed.has(plainName(name))).map((name): Entry => [name, "number"]),
      ...(manifest.monitors ?? []).flatMap(({ alarmTime }): Entry[] => (alarmTime ? [[alarmTime, "alarm"]] : [])),
      ...namedColumns(manifest),
    ]),
    guessed,
    otherwise: manifest.monitors ? "spare" : "number",
  };
}

export function sensorPlanOf(manifest: Manifest, { columns = {} }: Omit<SensorFile, "file">): Plan {
  const { time, tag = "tag", ...channels } = columns;
  const readings = [...SENSOR_CHANNELS, ...AXES, ...Object.values(channels)];
  return {
    named: plainly([
      ...namedColumns(manifest),
      ...readings.map((name): Entry => [name, "number"]),
      ...(time ? [[time, "time"] satisfies Entry] : []),
      [tag, "id"],
    ]),
    guessed: plainly((["episode", "task", "split", "stream", "time"] as const).flatMap(guessesFor)),
    otherwise: "spare",
  };
}

export const EDITS_PLAN: Plan = {
  named: new Map([...[...EDIT_TEXTS, "alignment"].map((name) => [name, "id"] as const), ["onset", "number"]]),
  guessed: new Map(),
  otherwise: "spare",
};
