import type { Settings } from "../metrics/settings";
import { inspector } from "../onsets/inspection";
import { ruleLimits } from "../onsets/limits";
import { describeUnusable } from "../onsets/notices";
import { type Sensed, tracesOf } from "../onsets/traces";
import { keyOf } from "../run/episodes";
import type { Run } from "../run/run";

/** Successes are inspected only here, for their recoveries. */
export function sensorTraces(
  { episodes, sensors, manifest }: Run,
  settings: Pick<Settings, "onsets">,
  episode: number,
): Sensed | null {
  if (!sensors) return null;
  const limits = ruleLimits(settings.onsets, manifest.timeUnit);
  const inspection = inspector(episodes, sensors, limits)(episode);
  const end = episodes.end[episode];
  return {
    key: keyOf(episodes, episode),
    failed: episodes.failed[episode] === 1,
    traces: tracesOf(inspection, end, limits?.hold ?? 0),
    findings: inspection.findings,
    problem: describeUnusable(inspection, end),
  };
}
