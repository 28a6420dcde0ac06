import type { Episodes, OnsetEdit } from "../run/episodes";
import type { SensorLog } from "../run/sensor-log";
import { isMisaligned, matchEdits } from "./edits";
import { type Inspection, inspector } from "./inspection";
import { type OnsetLimits, ruleLimits } from "./limits";
import {
  countedNotices,
  editsOutside,
  holdUnstated,
  misalignedMarks,
  missingChannels,
  unmatchedEdits,
} from "./notices";
import type { OnsetNotice, Onsets } from "./onsets";
import { hasGripper } from "./usability";

/** Everything that an onset may depend on. No score is among it. */
export interface OnsetInputs {
  episodes: Episodes;
  sensors: SensorLog | null;
  timeUnit: string | undefined;
  limits: OnsetLimits;
  /** The run's saved edits, then the unsaved ones: a later edit replaces an earlier one. */
  edits: OnsetEdit[];
  /** The videos' alignment, if the run states one. */
  alignment?: string;
}

/** Fills in the failures that state no onset, and returns what a reader should know about that. */
function markFromSensors(
  { episodes, timeUnit, limits }: OnsetInputs,
  sensors: SensorLog,
  onsets: Onsets,
): OnsetNotice[] {
  const inForce = ruleLimits(limits, timeUnit);
  const inspect = inspector(episodes, sensors, inForce);
  const inspections: [number, Inspection][] = [];
  for (let e = 0; e < episodes.count; e++) {
    if (episodes.failed[e] && onsets.origin[e] === null) inspections.push([e, inspect(e)]);
  }
  for (const [e, { findings }] of inspections) {
    if (!findings?.decisive) continue;
    onsets.time[e] = findings.decisive.time;
    onsets.latest[e] = findings.decisive.latest;
    onsets.kind[e] = findings.decisive.kind;
    onsets.origin[e] = "sensors";
  }
  return [
    missingChannels(sensors) ?? [],
    inForce || inspections.length === 0 ? [] : holdUnstated(String(timeUnit)),
    hasGripper(sensors) ? countedNotices(episodes, inspections) : [],
  ].flat();
}

/** An edit wins over a stated onset, and that over the sensors. A mark from video that replaces either is an edit. */
export function resolveOnsets(inputs: OnsetInputs): Onsets {
  const { episodes, sensors, edits } = inputs;
  const time = episodes.statedOnset.map((onset, e) => (episodes.failed[e] ? onset : Number.NaN));
  const origin: Onsets["origin"] = Array.from(time, (onset) => (Number.isNaN(onset) ? null : "stated"));
  const onsets: Onsets = { time, latest: time.slice(), kind: origin.map(() => null), origin, edited: 0, notices: [] };
  if (sensors) onsets.notices = markFromSensors(inputs, sensors, onsets);
  const { byEpisode, outside, unmatched } = matchEdits(episodes, edits);
  const misaligned = [...byEpisode.values()].filter((edit) => isMisaligned(edit, inputs.alignment));
  for (const [e, edit] of byEpisode) {
    const { review, onset } = edit;
    if (review === "accepted" || isMisaligned(edit, inputs.alignment)) continue;
    const isMark = review === "video" && onsets.origin[e] === null;
    onsets.time[e] = onsets.latest[e] = onset ?? Number.NaN;
    if (onset === null) onsets.kind[e] = null;
    onsets.origin[e] = isMark ? "video" : "edited";
    if (!isMark) onsets.edited++;
  }
  if (misaligned.length > 0) onsets.notices.push(misalignedMarks(misaligned));
  if (outside.length > 0) onsets.notices.push(editsOutside(episodes, outside));
  if (unmatched > 0) onsets.notices.push(unmatchedEdits(unmatched));
  return onsets;
}
