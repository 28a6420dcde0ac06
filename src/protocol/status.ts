import type { Settings } from "../metrics/settings";
import { listExclusions } from "../run/excluded";
import type { ListedExclusion } from "../run/exclusions";
import { isInProgress } from "../run/in-progress";
import type { Manifest } from "../run/manifest";
import type { Run } from "../run/run";
import { type Change, mappingChanges, monitorChanges, settingChanges } from "./changes";
import { digestOf } from "./digest";
import { whyLeadIsExploratory } from "./lead-standing";
import { mismatchesOf } from "./mismatches";
import type { Protocol } from "./schema";
import { ownSettings, protocolOf } from "./settings-of";

export type Status = "registered" | "exploratory" | "mismatch" | "unregistered" | "in progress";

export interface ProtocolStatus {
  status: Status;
  /** Of the run's protocol.json, if that is locked. */
  digest: string | null;
  lockedAt: string | null;
  openedAt: string | null;
  /** The author's statement of where the protocol was made public. Any text: check it before linking it. */
  registration: string | null;
  /** The protocol is the copy that an anonymous export made of the locked one. */
  anonymous: boolean;
  /** How the files break the protocol that they cite. */
  mismatches: string[];
  /** How the view differs from the cited protocol. */
  changes: Change[];
  /** Episodes that were declared lost or spoiled. In a study, each names its benchmark. */
  exclusions: (ListedExclusion & { benchmark?: string })[];
  /** Monitors that the cited protocol does not define. */
  unregisteredMonitors: string[];
  /** An onset was edited, or marked otherwise than planned. That marks lead time alone. */
  leadExploratory: boolean;
  /** Why, as a clause. */
  leadReason: string | null;
  /** The protocol's own settings, or the defaults if there is none. */
  settings: Settings;
}

type Standing = Omit<ProtocolStatus, "status" | "leadExploratory" | "leadReason"> & { cited: Protocol | null };

/** Cached, since no setting affects this part and a slider asks for the status at every frame. */
const standings = new WeakMap<Run, Standing>();

/** What the files state. `protocol` is parsed from `json`. */
export const statedOf = (json: unknown, protocol: Protocol | null, { openedAt }: Pick<Manifest, "openedAt">) => ({
  digest: protocol?.lockedAt ? digestOf(json) : null,
  lockedAt: protocol?.lockedAt ?? null,
  openedAt: openedAt ?? null,
  registration: protocol?.registration ?? null,
  anonymous: protocol?.anonymous ?? false,
});

function standingOf(run: Run): Standing {
  const protocol = protocolOf(run);
  const cites = run.savedManifest.protocolDigest !== undefined;
  const cited = cites ? protocol : null;
  const registered = new Set(cited?.monitors?.map(({ name }) => name));
  // Only an unsaved mapping counts as a change. If the saved run.json differs from the lock, that is a mismatch.
  const remapped = cited && JSON.stringify(run.manifest) !== JSON.stringify(run.savedManifest);
  return {
    cited,
    ...statedOf(run.protocol, protocol, run.savedManifest),
    mismatches: cites ? [...mismatchesOf(run, protocol)] : [],
    changes: remapped ? [...mappingChanges(cited, run.manifest), ...monitorChanges(cited, run.manifest)] : [],
    exclusions: listExclusions(run),
    // A study registers methods, whose monitors it need not define.
    unregisteredMonitors:
      cited && (cited.monitors || !cited.study)
        ? run.monitors.map(({ name }) => name).filter((name) => !registered.has(name))
        : [],
    settings: ownSettings(run),
  };
}

export function statusOf(
  cites: boolean,
  { mismatches, changes }: Pick<ProtocolStatus, "mismatches" | "changes">,
  inProgress: boolean,
): Status {
  if (!cites) return "unregistered";
  if (mismatches.length > 0) return "mismatch";
  if (changes.length > 0) return "exploratory";
  return inProgress ? "in progress" : "registered";
}

export function protocolStatus(run: Run, settings: Settings): ProtocolStatus {
  if (!standings.has(run)) standings.set(run, standingOf(run));
  const { cited, ...standing } = standings.get(run) as Standing;
  const cites = run.savedManifest.protocolDigest !== undefined;
  const moved =
    cites && run.protocol !== null ? settingChanges(standing.settings, settings, run.manifest.timeUnit) : [];
  const changes = [...moved, ...standing.changes];
  const status = statusOf(cites, { mismatches: standing.mismatches, changes }, isInProgress(run));
  const leadReason = whyLeadIsExploratory(run, settings, cited);
  return { status, ...standing, changes, leadExploratory: leadReason !== null, leadReason };
}
