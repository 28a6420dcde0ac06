import { onsetsOf } from "../metrics/lead";
import type { OnsetSettings } from "../metrics/settings";
import { TEST } from "../run/episodes";
import type { Run } from "../run/run";
import type { Protocol } from "./schema";

/** Continues "Lead time is exploratory, since". Null where its onsets are measured, or marked as the protocol planned. */
export function whyLeadIsExploratory(run: Run, settings: OnsetSettings, cited: Protocol | null): string | null {
  if (run.onsetEdits.length + settings.onsetEdits.length === 0) return null;
  const { episodes, manifest } = run;
  const { edited, origin } = onsetsOf(run, settings);
  if (edited > 0) return "onsets were edited";
  if (!origin.includes("video")) return null;
  if (!cited?.videoOnsets) return "no protocol planned onsets from video";
  // An offset moves every lead, so one that is chosen with the figures at hand is not registered.
  if (manifest.videoAlignment && !cited.videoAlignment) return "the videos' alignment was set after the lock";
  const isOpen = (own: string | null, e: number): boolean =>
    own === null && episodes.failed[e] === 1 && episodes.split[e] === TEST;
  return origin.some(isOpen) ? "not every failure has been marked yet" : null;
}
