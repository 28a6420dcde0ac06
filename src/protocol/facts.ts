// What a lock covers, in words. Changes are found by comparing these, and shown as they are.

import type { Settings } from "../metrics/settings";
import { holdOf } from "../onsets/limits";
import type { Mapping, MonitorDefinition, SensorFile } from "../run/manifest";
import { describeScale, describeTransform, PADDING } from "../run/reading-words";
import { ROLES } from "../run/roles";
import { alignmentText } from "../run/videos";
import { canonicalJson } from "./digest";
import { withDefaults } from "./mapping";

/** `key` is equal wherever the meaning is. Two texts may be equal by accident, since they hold the user's names. */
export interface Fact {
  key: string;
  text: string;
}

/** By what they are about. What is not set has no entry. */
export type Facts = Map<string, Fact>;

const plain = (what: string, text: string): [string, Fact] => [what, { key: text, text }];

function worded<T>(what: string, value: T | undefined, describe: (value: T) => string): [string, Fact][] {
  return value === undefined ? [] : [[what, { key: canonicalJson(value), text: describe(value) }]];
}

const named = (name: string | number): string => `"${name}"`;

/** Such as: slipDistance to "slip distance". */
const spaced = (key: string): string => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export function settingFacts(settings: Settings, timeUnit: string | undefined): Facts {
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, tasks, streams, onsets } = settings;
  const limits = { ...onsets, hold: holdOf(onsets, timeUnit) ?? "not set" };
  const filter = (names: string[]): string => (names.length > 0 ? `only ${names.join(", ")}` : "none");
  return new Map([
    ...Object.entries({ window, weighting, alpha: String(alpha), rule, scope }).map((pair) => plain(...pair)),
    plain("hold-out", holdOut ? `${holdOut.share} with seed ${holdOut.seed}` : "none"),
    plain("task filter", filter(tasks)),
    plain("stream filter", filter(streams)),
    ...Object.entries(thresholds).map(([name, value]) => plain(`threshold of ${name}`, String(value))),
    ...Object.entries(limits).map(([name, value]) => plain(`onset limit ${name}`, String(value))),
  ]);
}

function describeSensors(entry: string | SensorFile): string {
  const { file, columns = {}, tags = {} } = typeof entry === "string" ? ({ file: entry } as SensorFile) : entry;
  const parts = [
    ...Object.entries(columns).map(([channel, column]) => `${channel} from ${named(column)}`),
    ...Object.entries(tags).map(([body, tag]) => `tag ${named(tag)} on the ${body}`),
  ];
  return `${named(file)}${parts.length > 0 ? ` with ${parts.join(", ")}` : ""}`;
}

type Wordings = {
  [Key in Exclude<keyof Mapping, "columns" | "values" | "asIs" | "videoAlignment">]: [
    what: string,
    describe: (value: NonNullable<Mapping[Key]>) => string,
  ];
};

const leftOut = (dropped: boolean): string => (dropped ? "to leave them out" : "to count them");

const WORDINGS: Wordings = {
  derive: [
    "the cutting of new columns",
    (rules) => rules.map(({ from, pattern }) => `${named(pattern)} from ${named(from)}`).join(", then "),
  ],
  timeLimit: ["the time limit", String],
  clock: ["the time", (clock) => (clock ? "a wall clock, restarted in each episode" : "taken as logged")],
  outcomeFrom: ["the outcome", (from) => (from === "last" ? "that of the last row" : "true if it ever was")],
  repeatedIds: [
    "an id that starts over",
    (how) => (how === "last" ? "counted by its last attempt" : "another episode"),
  ],
  padding: ["the padding of episodes", (padding) => PADDING[padding]],
  dropUnfinished: ["the rule for unfinished episodes", leftOut],
  dropCopies: ["the rule for copied episodes", leftOut],
  onsetScale: ["the rule for onsets' times", (scale) => `to ${describeScale(scale)}`],
  sensorTimeScale: ["the rule for sensors' times", (scale) => `to ${describeScale(scale)}`],
  gripperCommand: ["a gripper command of 1", (sense) => (sense === "1-opens" ? "to open" : "to close")],
  sensors: ["the list of sensor tables", (entries) => entries.map(describeSensors).join("; ") || "empty"],
};

/** Taking a log as it is moves no figure, so that answer is no fact of a lock. */
export function mappingFacts({ columns = {}, values = {}, derive, videoAlignment, ...rest }: Mapping): Facts {
  const others: Mapping = { ...rest, derive: derive?.length ? derive : undefined };
  const unlisted = <T>(names: T | T[]): T | T[] => (Array.isArray(names) && names.length === 1 ? names[0] : names);
  return new Map([
    ...ROLES.flatMap((role) =>
      worded(`the ${spaced(role)} column (columns.${role})`, unlisted(columns[role]), (names) =>
        names === null ? "switched off" : [names].flat().map(String).map(named).join(" and "),
      ),
    ),
    ...Object.entries(values).flatMap(([role, words = {}]) =>
      worded(`the meaning of words (values.${role})`, Object.keys(words).length > 0 ? words : undefined, (own) =>
        Object.entries(own)
          .map(([word, meaning]) => `${named(word)} for ${meaning}`)
          .join(", "),
      ),
    ),
    ...worded("the videos' alignment (videoAlignment)", videoAlignment && alignmentText(videoAlignment), String),
    ...Object.entries(WORDINGS).flatMap(([key, [what, describe]]) =>
      worded(`${what} (${key})`, others[key as keyof Wordings], describe as (value: unknown) => string),
    ),
  ]);
}

function describeMonitor({ column = "", alarmTime, direction, transform, threshold }: Omit<MonitorDefinition, "name">) {
  const source = alarmTime ? `alarm times from ${named(alarmTime)}` : `the column ${named(column)}`;
  const parts = [
    describeTransform(transform),
    `${direction === "lower" ? "low" : "high"} means failure`,
    ...(threshold === undefined ? [] : [threshold ? `threshold from ${named(threshold)}` : "no logged threshold"]),
  ];
  return `${source} (${parts.join(", ")})`;
}

export function monitorFacts(definitions: MonitorDefinition[]): Facts {
  return new Map(
    definitions.map(withDefaults).flatMap(({ name, threshold, ...rest }) => {
      const stated = threshold === `${name}_threshold` ? undefined : threshold;
      return worded(`monitor ${name}`, { ...rest, threshold: stated }, describeMonitor);
    }),
  );
}
