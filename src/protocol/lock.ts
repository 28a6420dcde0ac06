import { Refusal } from "../formats/refusal";
import { holdOf } from "../onsets/limits";
import { type Manifest, type MonitorDefinition, PROTOCOL_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import { requireComputable } from "./computable";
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
  saved: MonitorDefinition[],
): Protocol["monitors"] {
  const listed = monitors ?? beside;
  const undefinedNames = [
    ...new Set([...(primary ? [primary.monitor, primary.against] : []), ...saved.map(({ name }) => name)]),
  ].filter((name) => name !== TIMER && !listed?.some((definition) => definition.name === name));
  // An empty list would mean the timer alone, where no list means whatever the logs hold.
  if (!listed && undefinedNames.length === 0) return undefined;
  const added = undefinedNames.map(
    (name) => [...(beside ?? []), ...saved].find((definition) => definition.name === name) ?? { name },
  );
  return [...(listed ?? []), ...added].map(withDefaults);
}

/** Writes out everything that can move a number, taking what the draft lacks from the run.json and thresholds beside it. */
export function lockProtocol(json: unknown, beside: Manifest | null, now: Date, files: ThresholdFile[] = []): Protocol {
  const draft = readProtocol(json);
  if (draft.lockedAt !== undefined) {
    const message = `It is already locked, since ${draft.lockedAt}, and a locked file is never locked again.`;
    throw new Refusal({ file: PROTOCOL_FILE, message, remedy: "For other rules, write a new protocol for a new run." });
  }
  if (draft.study && draft.primary) {
    const remedy = 'Move it to "study": { "primary": { "method": …, "against": … } }.';
    throw new Refusal({
      file: PROTOCOL_FILE,
      message: 'In a study, "primary" would give each run a verdict of its own.',
      remedy,
    });
  }
  const stated = draft.savedThresholds ?? [];
  const saved = [
    ...stated,
    ...files.filter((file) => !stated.some(({ monitor }) => monitor.name === file.monitor.name)),
  ];
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, onsets } = protocolSettings(draft, saved);
  const { $schema, tasks, streams, episodesPerTask, calibrationSuccesses, expected } = draft;
  const { videoOnsets, primary, study, registration } = draft;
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
    monitors: monitorsToLock(
      draft,
      beside?.monitors,
      saved.map(({ monitor }) => monitor),
    ),
    savedThresholds: saved.length > 0 ? saved : undefined,
    columns: {},
    derive: [],
    values: {},
    ...(beside && originalMapping(beside)),
    ...mappingOf(draft),
    tasks,
    streams,
    episodesPerTask,
    calibrationSuccesses,
    expected,
    videoOnsets,
    primary,
    study,
    onsets: { ...onsets, hold: holdOf(onsets, beside?.timeUnit) },
    registration,
    lockedAt: moment(now),
  };
  // As it will be read back: without the keys that are not set, and with run.json's monitors checked too.
  const written = readProtocol(JSON.parse(JSON.stringify(locked)));
  requireComputable(written, beside?.timeUnit);
  return written;
}
