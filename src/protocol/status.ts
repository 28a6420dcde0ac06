import type { Settings } from "../metrics/settings";
import { matchEdits } from "../onsets/edits";
import type { Run } from "../run/run";
import { type Change, mappingChanges, monitorChanges, settingChanges } from "./changes";
import { digestOf } from "./digest";
import { mismatchesOf } from "./mismatches";
import { ownSettings, protocolOf } from "./settings-of";

export type Status = "registered" | "exploratory" | "mismatch" | "unregistered";

export interface ProtocolStatus {
  status: Status;
  /** Of the run's protocol.json, if that is locked. */
  digest: string | null;
  lockedAt: string | null;
  openedAt: string | null;
  /** The author's statement of where the protocol was made public. Any text: check it before linking it. */
  registration: string | null;
  /** How the files break the protocol that they cite. */
  mismatches: string[];
  /** How the view differs from the cited protocol. */
  changes: Change[];
  /** Monitors that the cited protocol does not define. */
  unregisteredMonitors: string[];
  /** An onset was edited. That marks lead time alone. */
  leadExploratory: boolean;
  /** The protocol's own settings, or the defaults if there is none. */
  settings: Settings;
}

type Standing = Omit<ProtocolStatus, "status" | "leadExploratory">;

/** Cached, since no setting affects this part and a slider asks for the status at every frame. */
const standings = new WeakMap<Run, Standing>();

function standingOf(run: Run): Standing {
  const protocol = protocolOf(run);
  const cites = run.savedManifest.protocolDigest !== undefined;
  const cited = cites ? protocol : null;
  const registered = new Set(cited?.monitors?.map(({ name }) => name));
  // Only an unsaved mapping counts as a change. If the saved run.json differs from the lock, that is a mismatch.
  const remapped = cited && JSON.stringify(run.manifest) !== JSON.stringify(run.savedManifest);
  return {
    digest: protocol?.lockedAt ? digestOf(run.protocol) : null,
    lockedAt: protocol?.lockedAt ?? null,
    openedAt: run.savedManifest.openedAt ?? null,
    registration: protocol?.registration ?? null,
    mismatches: cites ? [...mismatchesOf(run, protocol)] : [],
    changes: remapped ? [...mappingChanges(cited, run.manifest), ...monitorChanges(cited, run.manifest)] : [],
    // A study registers methods, whose monitors it need not define.
    unregisteredMonitors:
      cited && (cited.monitors || !cited.study)
        ? run.monitors.map(({ name }) => name).filter((name) => !registered.has(name))
        : [],
    settings: ownSettings(run),
  };
}

function hasEditedOnset(run: Run, settings: Settings): boolean {
  const { byEpisode } = matchEdits(run.episodes, [...run.onsetEdits, ...settings.onsetEdits]);
  return [...byEpisode.values()].some(({ review }) => review === "edited");
}

export function protocolStatus(run: Run, settings: Settings): ProtocolStatus {
  const standing = standings.get(run) ?? standingOf(run);
  standings.set(run, standing);
  const cites = run.savedManifest.protocolDigest !== undefined;
  const moved =
    cites && run.protocol !== null ? settingChanges(standing.settings, settings, run.manifest.timeUnit) : [];
  const changes = [...moved, ...standing.changes];
  let status: Status = changes.length > 0 ? "exploratory" : "registered";
  if (standing.mismatches.length > 0) status = "mismatch";
  if (!cites) status = "unregistered";
  return { status, ...standing, changes, leadExploratory: hasEditedOnset(run, settings) };
}
