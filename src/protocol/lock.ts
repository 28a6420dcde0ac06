import { Refusal } from "../formats/refusal";
import { holdOf } from "../onsets/limits";
import { type Manifest, type MonitorDefinition, PROTOCOL_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import { mappingOf, originalMapping, withDefaults } from "./mapping";
import { PROTOCOL_FORMAT, type Protocol, readProtocol } from "./schema";
import { protocolSettings } from "./settings-of";

/** In UTC, to the second. */
export function moment(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, "Z");
}

function monitorsToLock(
  { monitors, primary }: Protocol,
  beside: MonitorDefinition[] | undefined,
): Protocol["monitors"] {
  const listed = monitors ?? beside;
  const undefinedNames = (primary ? [primary.monitor, primary.against] : []).filter(
    (name) => name !== TIMER && !listed?.some((definition) => definition.name === name),
  );
  // An empty list would mean the timer alone, where no list means whatever the logs hold.
  if (!listed && undefinedNames.length === 0) return undefined;
  const added = undefinedNames.map((name) => beside?.find((definition) => definition.name === name) ?? { name });
  return [...(listed ?? []), ...added].map(withDefaults);
}

/** Writes out everything that can move a number, taking what the draft lacks from the run.json beside it. */
export function lockProtocol(json: unknown, beside: Manifest | null, now: Date): Protocol {
  const draft = readProtocol(json);
  if (draft.lockedAt !== undefined) {
    const message = `It is already locked, since ${draft.lockedAt}, and a locked file is never locked again.`;
    throw new Refusal({ file: PROTOCOL_FILE, message, remedy: "For other rules, write a new protocol for a new run." });
  }
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, onsets } = protocolSettings(draft);
  const { $schema, tasks, streams, episodesPerTask, primary, registration } = draft;
  const locked: Protocol = {
    $schema,
    format: PROTOCOL_FORMAT,
    window,
    weighting,
    alpha,
    rule,
    scope,
    holdOut,
    thresholds,
    monitors: monitorsToLock(draft, beside?.monitors),
    columns: {},
    derive: [],
    values: {},
    ...(beside && originalMapping(beside)),
    ...mappingOf(draft),
    tasks,
    streams,
    episodesPerTask,
    primary,
    onsets: { ...onsets, hold: holdOf(onsets, beside?.timeUnit) },
    registration,
    lockedAt: moment(now),
  };
  // As it will be read back: without the keys that are not set, and with run.json's monitors checked too.
  return readProtocol(JSON.parse(JSON.stringify(locked)));
}
