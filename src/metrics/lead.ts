import { gather } from "../basics/arrays";
import type { Onsets } from "../onsets/onsets";
import { type OnsetInputs, resolveOnsets } from "../onsets/resolve";
import type { Run } from "../run/run";
import { alignmentText } from "../run/videos";
import type { AlarmPolicy } from "./alarm-policy";
import { createCache } from "./cache";
import type { Cohort } from "./cohort";
import type { OnsetSettings } from "./settings";

export type Warning = "forecast" | "late" | "missed";

const onsets = createCache<Onsets>(2);

export const onsetsKey = (settings: OnsetSettings): string => JSON.stringify([settings.onsets, settings.onsetEdits]);

export const onsetInputs = (
  { episodes, sensors, manifest, onsetEdits }: Run,
  settings: OnsetSettings,
): OnsetInputs => ({
  episodes,
  sensors,
  timeUnit: manifest.timeUnit,
  limits: settings.onsets,
  edits: [...onsetEdits, ...settings.onsetEdits],
  alignment: manifest.videoAlignment && alignmentText(manifest.videoAlignment),
});

export function onsetsOf(run: Run, settings: OnsetSettings): Onsets {
  return onsets(run, onsetsKey(settings), () => resolveOnsets(onsetInputs(run, settings)));
}

/** The failures that lead time is measured on. */
export const withOnset = (cohort: Cohort, { time }: Onsets): Int32Array =>
  cohort.failures.filter((e) => !Number.isNaN(time[e]));

/** A failure with no alarm has a lead of -Infinity, so that missing it can never improve the median. */
export const leadOf = (onset: number, alarm: number): number => (Number.isNaN(alarm) ? -Infinity : onset - alarm);

export const warningOf = (lead: number): Warning => (lead > 0 ? "forecast" : lead > -Infinity ? "late" : "missed");

export const leadsOf = (policy: AlarmPolicy, { time }: Onsets, failures: ArrayLike<number>): Float64Array =>
  gather(failures, (e) => leadOf(time[e], policy.firstAlarm(e)));
