import type { Settings } from "../metrics/settings";
import { latestEdits } from "../onsets/edits";
import type { Run } from "../run/run";
import type { Carried } from "./videos";

/** A run with the settings that it is exported under. */
export interface Snapshot {
  run: Run;
  settings: Settings;
  videos?: Carried;
}

/** The run as it will reopen: an unsaved mapping and unsaved onset edits become its own. */
export function snapshot(run: Run, settings: Settings): Snapshot {
  const unchanged =
    settings.onsetEdits.length === 0 && JSON.stringify(run.manifest) === JSON.stringify(run.savedManifest);
  // Caches are keyed by the run object, so keep it where possible.
  if (unchanged) return { run, settings };
  const onsetEdits = [...latestEdits([...run.onsetEdits, ...settings.onsetEdits]).values()];
  // A mapping may have come in a link, and must not change what the run cites, claims or is.
  const { protocolDigest, openedAt, calibrationEpisodes, claims, exported } = run.savedManifest;
  const origin = run.savedManifest.origin === "simulated" ? "simulated" : run.manifest.origin;
  const manifest = { ...run.manifest, origin, protocolDigest, openedAt, calibrationEpisodes, claims, exported };
  return { run: { ...run, manifest, savedManifest: manifest, onsetEdits }, settings: { ...settings, onsetEdits: [] } };
}
