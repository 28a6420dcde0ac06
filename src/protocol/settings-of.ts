import { Refusal } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import { MANIFEST_FILE } from "../run/manifest";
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

/** The settings that a run or a study was exported with, as its `file` holds them. */
export function exportedSettings(file: string, text: string): Settings {
  try {
    return settingsFromText(new URLSearchParams(text), DEFAULT_SETTINGS);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.problems.map((problem) => ({ ...problem, file, place: "at exported.settings" })));
  }
}

/** What a run opens with: the defaults, then its protocol, then the settings that it was exported with. */
export function settingsOf(run: Run): Settings {
  const exported = run.manifest.exported?.settings;
  return exported === undefined ? ownSettings(run) : exportedSettings(MANIFEST_FILE, exported);
}
