import type { Settings } from "../metrics/settings";
import { holdOf } from "../onsets/limits";
import type { Manifest, Mapping, MonitorDefinition } from "../run/manifest";
import { ROLES } from "../run/roles";
import { alignmentText } from "../run/videos";
import { canonicalJson } from "./digest";
import { mappingOf, originalMapping, withDefaults } from "./mapping";
import type { Protocol } from "./schema";

/** One thing that differs from the lock, as text. */
export interface Change {
  what: string;
  locked: string;
  now: string;
}

/** Facts by name, in a form that is equal wherever their meaning is. */
type Facts = Map<string, string>;

function differences(locked: Facts, now: Facts): Change[] {
  return [...new Set([...locked.keys(), ...now.keys()])]
    .map((what) => ({ what, locked: locked.get(what) ?? "not set", now: now.get(what) ?? "not set" }))
    .filter(({ what }) => locked.get(what) !== now.get(what));
}

function settingFacts(settings: Settings, timeUnit: string | undefined): Facts {
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, tasks, streams, onsets } = settings;
  const limits = { ...onsets, hold: holdOf(onsets, timeUnit) ?? "not set" };
  const filter = (names: string[]): string => (names.length > 0 ? `only ${names.join(", ")}` : "none");
  return new Map([
    ...Object.entries({ window, weighting, alpha: String(alpha), rule, scope }),
    ["hold-out", holdOut ? `${holdOut.share} with seed ${holdOut.seed}` : "none"],
    ["task filter", filter(tasks)],
    ["stream filter", filter(streams)],
    ...Object.entries(thresholds).map(([name, value]) => [`threshold of ${name}`, String(value)] as const),
    ...Object.entries(limits).map(([name, value]) => [`onset limit ${name}`, String(value)] as const),
  ]);
}

export function settingChanges(locked: Settings, now: Settings, timeUnit: string | undefined): Change[] {
  return differences(settingFacts(locked, timeUnit), settingFacts(now, timeUnit));
}

/** Taking a log as it is moves no figure, so that answer breaks no lock. */
function mappingFacts({ columns = {}, values = {}, derive = [], asIs: _, videoAlignment, ...rest }: Mapping): Facts {
  const unlisted = (named: unknown): unknown => (Array.isArray(named) && named.length === 1 ? named[0] : named);
  const facts: [string, unknown][] = [
    ...ROLES.map((role): [string, unknown] => [`columns.${role}`, unlisted(columns[role])]),
    ...Object.entries(values)
      .filter(([, words]) => Object.keys(words).length > 0)
      .map(([role, words]): [string, unknown] => [`values.${role}`, words]),
    ["derive", derive.length > 0 ? derive : undefined],
    ["videoAlignment", videoAlignment && alignmentText(videoAlignment)],
    ...Object.entries(rest),
  ];
  return new Map(facts.filter(([, fact]) => fact !== undefined).map(([what, fact]) => [what, canonicalJson(fact)]));
}

function monitorFacts(definitions: MonitorDefinition[]): Facts {
  return new Map(
    definitions.map(withDefaults).map(({ name, threshold, ...rest }) => {
      const stated = threshold === `${name}_threshold` ? undefined : threshold;
      return [`monitor ${name}`, canonicalJson({ ...rest, threshold: stated })];
    }),
  );
}

/** Where a run.json reads the logs otherwise than the protocol. */
export function mappingChanges(protocol: Protocol, manifest: Manifest): Change[] {
  const locked = mappingOf(protocol);
  const { videoAlignment, ...now } = originalMapping(manifest);
  // A protocol may be older than any video. An alignment that it does not state touches lead time alone.
  return differences(mappingFacts(locked), mappingFacts(locked.videoAlignment ? { ...now, videoAlignment } : now));
}

/** Where a run.json defines a locked monitor otherwise, or drops it. */
export function monitorChanges({ monitors = [] }: Protocol, manifest: Manifest): Change[] {
  const locked = new Set(monitors.map(({ name }) => name));
  const now = (manifest.monitors ?? monitors).filter(({ name }) => locked.has(name));
  return differences(monitorFacts(monitors), monitorFacts(now));
}
