import { Refusal } from "../../formats/refusal";
import { readEditsFile } from "../../load/assembly/onset-edits";
import { cohortOf } from "../../metrics/cohort";
import { onsetsOf } from "../../metrics/lead";
import type { Filters, OnsetSettings } from "../../metrics/settings";
import { type Agreement, agreementOf } from "../../onsets/agreement";
import { latestEdits } from "../../onsets/edits";
import { editsTable } from "../../onsets/edits-table";
import type { OnsetNotice } from "../../onsets/onsets";
import { type Onset, onsetAt, type Review, reviewOf } from "../../onsets/review";
import { type EpisodeKey, keyText, type OnsetEdit } from "../../run/episodes";
import type { Run } from "../../run/run";
import { portableEdits, uneditedOnsets } from "../episode-content";

const editsOf = (run: Run, settings: Pick<OnsetSettings, "onsetEdits">): OnsetEdit[] => [
  ...run.onsetEdits,
  ...settings.onsetEdits,
];

export { sensorTraces } from "../../report/sensor-traces";

export function episodeOnset(run: Run, settings: OnsetSettings, episode: number): Onset {
  return onsetAt(onsetsOf(run, settings), episode);
}

export function onsetReview(
  run: Run,
  settings: Filters & OnsetSettings,
  wanted: EpisodeKey | undefined,
): { review: Review | null; notices: OnsetNotice[] } {
  const { episodes } = run;
  const onsets = { edited: onsetsOf(run, settings), original: uneditedOnsets(run, settings) };
  const asLogged = (a: number, b: number): number => episodes.logOrder[a] - episodes.logOrder[b];
  const failures = cohortOf(run, settings).tasks.flatMap((task) => [...task.failures].sort(asLogged));
  const review = reviewOf(episodes, failures, onsets, editsOf(run, settings), wanted);
  return { review, notices: onsets.edited.notices };
}

/** The text of onset-edits.csv, and how many accepted onsets it holds as edited because the limits were changed. */
export function onsetEditsTable(run: Run, settings: OnsetSettings): { text: string; fixed: number } {
  const edits = latestEdits(editsOf(run, settings));
  const rows = portableEdits(run, settings, [...edits.values()]);
  return { text: editsTable(rows), fixed: rows.filter((row) => row !== edits.get(keyText(row))).length };
}

export interface ReviewFile {
  path: string;
  text: string;
}

export const otherReviews = ({ otherEdits = [] }: Run): Promise<ReviewFile[]> =>
  Promise.all(otherEdits.map(async ({ path, blob }) => ({ path, text: await blob.text() })));

/** Or why the file is no review. */
export async function onsetAgreement(
  run: Run,
  settings: Filters & Pick<OnsetSettings, "onsetEdits">,
  { path, text }: ReviewFile,
): Promise<Agreement | string> {
  try {
    const theirs = await readEditsFile({ path, blob: new Blob([text]) });
    return agreementOf(run.episodes, [...cohortOf(run, settings).failures], editsOf(run, settings), theirs);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
