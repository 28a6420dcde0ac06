import { createCache } from "../../metrics/cache";
import { cohortOf } from "../../metrics/cohort";
import { onsetsOf } from "../../metrics/lead";
import type { Settings } from "../../metrics/settings";
import { onsetEditSchema } from "../../metrics/settings-schema";
import { editKey, latestEdits } from "../../onsets/edits";
import { editsTable } from "../../onsets/edits-table";
import { fingerprintOf } from "../../onsets/fingerprint";
import { inspector } from "../../onsets/inspection";
import { ruleLimits } from "../../onsets/limits";
import { describeUnusable } from "../../onsets/notices";
import type { OnsetNotice } from "../../onsets/onsets";
import { resolveOnsets } from "../../onsets/resolve";
import { type Onset, onsetAt, type Review, reviewOf } from "../../onsets/review";
import { type Sensed, tracesOf } from "../../onsets/traces";
import { type EpisodeKey, keyOf, type OnsetEdit } from "../../run/episodes";
import type { Run } from "../../run/run";

const fingerprints = createCache<string>(1);

const editsOf = (run: Run, settings: Settings): OnsetEdit[] => [...run.onsetEdits, ...settings.onsetEdits];

/** Successes are inspected only here, for their recoveries. */
export function sensorTraces({ episodes, sensors, manifest }: Run, settings: Settings, episode: number): Sensed | null {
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

export function episodeOnset(run: Run, settings: Settings, episode: number): Onset {
  return onsetAt(onsetsOf(run, settings), episode);
}

export function onsetReview(
  run: Run,
  settings: Settings,
  wanted: EpisodeKey | undefined,
): { review: Review | null; notices: OnsetNotice[]; savedAsEdited: boolean } {
  const { episodes, sensors, manifest } = run;
  const original = resolveOnsets({
    episodes,
    sensors,
    timeUnit: manifest.timeUnit,
    limits: settings.onsets,
    edits: [],
  });
  const edited = onsetsOf(run, settings);
  const asLogged = (a: number, b: number): number => episodes.logOrder[a] - episodes.logOrder[b];
  const failures = cohortOf(run, settings).tasks.flatMap((task) => [...task.failures].sort(asLogged));
  const review = reviewOf(episodes, failures, { edited, original }, editsOf(run, settings), wanted);
  const saved = review && latestEdits(run.onsetEdits).get(editKey(review.current.key));
  return { review, notices: edited.notices, savedAsEdited: saved?.review === "edited" };
}

export function onsetEditsTable(run: Run, settings: Settings): string {
  return editsTable(editsOf(run, settings));
}

export function runFingerprint(run: Run): string {
  return fingerprints(run, "", () => fingerprintOf(run.episodes, run.sensors));
}

function parseEdit(text: string): OnsetEdit[] {
  try {
    return [onsetEditSchema.parse(JSON.parse(text), { jitless: true })];
  } catch {
    return [];
  }
}

/** Sorts a browser's stored edits: those that the run's own table holds by now, and those that are not in force. */
export function sortStoredEdits(
  run: Run,
  settings: Settings,
  texts: string[],
): { saved: OnsetEdit[]; pending: OnsetEdit[] } {
  const among = (edits: OnsetEdit[]): ((edit: OnsetEdit) => boolean) => {
    const byKey = latestEdits(edits);
    return (edit) => {
      const other = byKey.get(editKey(edit));
      return other?.review === edit.review && other.onset === edit.onset;
    };
  };
  const [isSaved, isInForce] = [among(run.onsetEdits), among(editsOf(run, settings))];
  const stored = texts.flatMap(parseEdit);
  return { saved: stored.filter(isSaved), pending: stored.filter((edit) => !isSaved(edit) && !isInForce(edit)) };
}
