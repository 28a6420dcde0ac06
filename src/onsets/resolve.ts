import type { Episodes, OnsetEdit } from "../run/episodes";
import type { SensorLog } from "../run/sensor-log";
import { matchEdits } from "./edits";
import type { OnsetLimits } from "./limits";
import type { Onsets } from "./onsets";

/** Everything that an onset may depend on. No score is among it. */
export interface OnsetInputs {
  episodes: Episodes;
  sensors: SensorLog | null;
  timeUnit: string | undefined;
  limits: OnsetLimits;
  /** The run's saved edits, then the unsaved ones: a later edit replaces an earlier one. */
  edits: OnsetEdit[];
}

/** An edit wins over a stated onset, and a stated onset over the sensors. */
export function resolveOnsets({ episodes, edits }: OnsetInputs): Onsets {
  const time = episodes.statedOnset.map((onset, e) => (episodes.failed[e] ? onset : Number.NaN));
  const origin: Onsets["origin"] = Array.from(time, (onset) => (Number.isNaN(onset) ? null : "stated"));
  let edited = 0;
  for (const [e, edit] of matchEdits(episodes, edits).byEpisode) {
    if (edit.review !== "edited") continue;
    time[e] = edit.onset ?? Number.NaN;
    origin[e] = "edited";
    edited++;
  }
  return { time, latest: time, kind: origin.map(() => null), origin, edited, notices: [] };
}
