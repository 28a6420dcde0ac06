import { type EpisodeKey, type Episodes, keyOf, type OnsetEdit } from "../run/episodes";

export function editKey({ stream, task, episode, split }: EpisodeKey): string {
  return JSON.stringify([stream, task, episode, split]);
}

/** One edit per episode: a later one replaces an earlier one. */
export function latestEdits(edits: OnsetEdit[]): Map<string, OnsetEdit> {
  return new Map(edits.map((edit) => [editKey(edit), edit]));
}

/** The edits by the index of their failure, and how many name no failure of the run. */
export function matchEdits(
  episodes: Episodes,
  edits: OnsetEdit[],
): { byEpisode: Map<number, OnsetEdit>; unmatched: number } {
  const byKey = latestEdits(edits);
  const byEpisode = new Map<number, OnsetEdit>();
  const ids = new Set(edits.map((edit) => edit.episode));
  for (let e = 0; e < episodes.count && byEpisode.size < byKey.size; e++) {
    if (!episodes.failed[e] || !ids.has(episodes.id[e])) continue;
    const edit = byKey.get(editKey(keyOf(episodes, e)));
    if (edit) byEpisode.set(e, edit);
  }
  return { byEpisode, unmatched: byKey.size - byEpisode.size };
}
