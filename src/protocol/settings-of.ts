import { createCache } from "../metrics/cache";
import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import { type Run, savedThresholdsOf } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import { type Protocol, readProtocol } from "./schema";

/**
 * A protocol's tasks and streams are a plan, never a filter. Where it states no target, saved thresholds that agree on
 * one give it, so that the timer is held to the same.
 */
export function protocolSettings(protocol: Protocol | null, saved: ThresholdFile[] = []): Settings {
  const targets = new Set(saved.map((file) => file.alpha));
  const defaults = targets.size === 1 ? { ...DEFAULT_SETTINGS, alpha: saved[0].alpha } : DEFAULT_SETTINGS;
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, onsets } = { ...defaults, ...protocol };
  return { ...DEFAULT_SETTINGS, window, weighting, alpha, rule, scope, holdOut, thresholds, onsets };
}

const protocols = createCache<Protocol>(1);

/** Checked once, since a slider asks at every frame. */
export function protocolOf(run: Run): Protocol | null {
  return run.protocol === null ? null : protocols(run, "", () => readProtocol(run.protocol));
}

export const ownSettings = (run: Run): Settings => protocolSettings(protocolOf(run), savedThresholdsOf(run));

/** What a run opens with: the defaults, then its protocol, then the settings that it was exported with. */
export function settingsOf(run: Run): Settings {
  const exported = run.manifest.exported?.settings;
  return exported === undefined ? ownSettings(run) : settingsFromText(new URLSearchParams(exported), DEFAULT_SETTINGS);
}
