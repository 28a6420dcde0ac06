// The keys of run.json, protocol.json and threshold.json that an anonymous copy may hold. Any other is left out.

import type { Settings } from "../../metrics/settings";
import { momentSchema, type Protocol } from "../../protocol/schema";
import type { Claim, Mapping, MonitorDefinition, SensorFile } from "../../run/manifest";
import type { ThresholdFile } from "../../run/threshold-file";
import type { Rename } from "./names";

/** How each key is carried over, or null for one that is not. A new key does not compile until it is listed. */
export type Listed<T> = { [Key in keyof T]-?: ((value: NonNullable<T[Key]>) => T[Key]) | null };

export function listed<T extends object>(source: T, rules: Listed<T>): T {
  const kept = (Object.keys(source) as (keyof T)[]).flatMap((key) => {
    const [rule, value] = [Object.hasOwn(rules, key) && rules[key], source[key]];
    return rule && value !== undefined ? [[key, value === null ? null : rule(value)]] : [];
  });
  return Object.fromEntries(kept);
}

/** For numbers, and for words that a schema picks from a list. Free text does not compile. */
type Plain<T> = T extends string
  ? string extends T
    ? never
    : T
  : T extends object
    ? { [K in keyof T]: Plain<T[K]> }
    : T;
export const asItIs = <T>(value: T & Plain<T>): T => value;

export const WITHHELD = "(withheld)";

/** In UTC, since a zone says where a lab is. */
export function moment(text: string): string {
  if (!momentSchema.safeParse(text, { jitless: true }).success) return WITHHELD;
  return text.endsWith("Z") ? text : new Date(text).toISOString();
}

const withKeys = <T>(record: Record<string, T>, rename: (key: string) => string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));

const withValues = <T extends object>(record: T, change: (value: NonNullable<T[keyof T]>) => unknown): T =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, value == null ? value : change(value)])) as T;

export function anonymousMonitor(definition: MonitorDefinition, rename: Rename): MonitorDefinition {
  const column = (name: string): string => rename("column", name);
  return listed(definition, {
    name: (name) => rename("monitor", name),
    column,
    direction: asItIs,
    transform: asItIs,
    alarmTime: column,
    threshold: column,
  });
}

export const anonymousThreshold = (saved: ThresholdFile, rename: Rename): ThresholdFile =>
  listed(saved, {
    $schema: null,
    format: asItIs,
    monitor: (monitor) => anonymousMonitor(monitor, rename),
    timeUnit: (unit) => rename("unit", unit),
    alpha: asItIs,
    successes: asItIs,
    all: asItIs,
    tasks: (tasks) => withKeys(tasks, (task) => rename("task", task)),
    // Of scores alone, in hexadecimal.
    fingerprints: (prints) => prints,
  });

export const anonymousClaim = (claim: Claim, rename: Rename): Claim =>
  listed(claim, {
    monitor: (name) => rename("monitor", name),
    metric: asItIs,
    // Digits, by its schema.
    value: (digits) => digits,
    task: (name) => rename("task", name),
  });

/** The copy's tables are read under a mapping of their own. This one is only held against the lock. */
export function mappingRules(rename: Rename): Listed<Mapping> {
  const column = (name: string): string => rename("column", name);
  const file = (path: string): string => rename("file", path);
  const sensorFile = (sensor: SensorFile): SensorFile =>
    listed(sensor, {
      file,
      columns: (columns) => withValues(columns, column),
      tags: (tags) => withValues(tags, (tag) => (typeof tag === "number" ? tag : rename("value", tag))),
    });
  return {
    timeLimit: asItIs,
    clock: asItIs,
    outcomeFrom: asItIs,
    repeatedIds: asItIs,
    padding: asItIs,
    dropUnfinished: asItIs,
    dropCopies: asItIs,
    onsetScale: asItIs,
    sensorTimeScale: asItIs,
    gripperCommand: asItIs,
    // It breaks no lock, and the warnings say what was taken as it is.
    asIs: null,
    derive: (rules) => rules.map(({ from, pattern }) => ({ from: column(from), pattern: rename("pattern", pattern) })),
    columns: (roles) => withValues(roles, (names) => (Array.isArray(names) ? names.map(column) : column(names))),
    values: (roles) => withValues(roles, (words) => withKeys<unknown>(words, (word) => rename("value", word))),
    sensors: (sensors) => sensors.map((sensor) => (typeof sensor === "string" ? file(sensor) : sensorFile(sensor))),
    videoAlignment: asItIs,
  };
}

/** Those that a protocol locks. */
export const settingRules = (rename: Rename): Listed<Omit<Settings, "tasks" | "streams" | "onsetEdits">> => ({
  window: asItIs,
  weighting: asItIs,
  alpha: asItIs,
  rule: asItIs,
  scope: asItIs,
  holdOut: asItIs,
  thresholds: (thresholds) => withKeys(thresholds, (name) => rename("monitor", name)),
  onsets: asItIs,
});

type StudyPlan = NonNullable<Protocol["study"]>;

function anonymousStudyPlan(plan: StudyPlan, rename: Rename): StudyPlan {
  const method = (name: string): string => rename("method", name);
  // A file may hold a label as a number.
  const labels = (kind: "benchmark" | "repeat" | "candidate") => (all: string[]) =>
    all.map((label) => (rename(kind, `${label}`) === `${label}` ? label : rename(kind, `${label}`)));
  return listed(plan, {
    benchmarks: labels("benchmark"),
    methods: (all) =>
      all.map((own) => listed(own, { name: method, repeats: labels("repeat"), candidates: labels("candidate") })),
    primary: (test) => listed(test, { method, against: method, level: asItIs }),
  });
}

/** A locked one says that it is a copy. So its digest always changes, and leads no search to a public original. */
export function anonymousProtocol(protocol: Protocol, rename: Rename): Protocol {
  const monitor = (name: string): string => rename("monitor", name);
  const copy = listed(protocol, {
    $schema: null,
    format: asItIs,
    ...settingRules(rename),
    monitors: (all) => all.map((definition) => anonymousMonitor(definition, rename)),
    savedThresholds: (all) => all.map((saved) => anonymousThreshold(saved, rename)),
    ...mappingRules(rename),
    tasks: (all) => all.map((name) => rename("task", name)),
    streams: (all) => all.map((name) => rename("stream", name)),
    episodesPerTask: asItIs,
    videoOnsets: asItIs,
    primary: (test) => listed(test, { monitor, against: monitor, level: asItIs, measure: asItIs }),
    anonymous: asItIs,
    calibrationSuccesses: asItIs,
    expected: asItIs,
    study: (plan) => anonymousStudyPlan(plan, rename),
    registration: null,
    lockedAt: moment,
  });
  return copy.lockedAt ? { ...copy, anonymous: true } : copy;
}
