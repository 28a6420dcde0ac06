import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import type { Run } from "../run/run";
import { type Protocol, readProtocol } from "./schema";

/** A protocol's tasks and streams are a plan, never a filter. */
export function protocolSettings(protocol: Protocol | null): Settings {
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, onsets } = { ...DEFAULT_SETTINGS, ...protocol };
  return { ...DEFAULT_SETTINGS, window, weighting, alpha, rule, scope, holdOut, thresholds, onsets };
}

export function protocolOf(run: Run): Protocol | null {
  return run.protocol === null ? null : readProtocol(run.protocol);
}

/** What a run opens with: the defaults, then its protocol, then the settings that it was exported with. */
export function settingsOf(run: Run): Settings {
  const exported = run.manifest.exported?.settings;
  const own = protocolSettings(protocolOf(run));
  return exported === undefined ? own : settingsFromText(new URLSearchParams(exported), DEFAULT_SETTINGS);
}
