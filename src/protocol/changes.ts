import type { Settings } from "../metrics/settings";
import type { Manifest } from "../run/manifest";
import { type Facts, mappingFacts, monitorFacts, settingFacts } from "./facts";
import { mappingOf, originalMapping } from "./mapping";
import type { Protocol } from "./schema";

/** One thing that differs from the lock, in words. */
export interface Change {
  what: string;
  locked: string;
  now: string;
}

function differences(locked: Facts, now: Facts): Change[] {
  return [...new Set([...locked.keys(), ...now.keys()])]
    .filter((what) => locked.get(what)?.key !== now.get(what)?.key)
    .map((what) => ({ what, locked: locked.get(what)?.text ?? "not set", now: now.get(what)?.text ?? "not set" }));
}

export function settingChanges(locked: Settings, now: Settings, timeUnit: string | undefined): Change[] {
  return differences(settingFacts(locked, timeUnit), settingFacts(now, timeUnit));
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
