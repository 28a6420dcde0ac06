import { type Episodes, keyOf, keyText, type OnsetEdit } from "../run/episodes";

/** One edit per episode: a later one replaces an earlier one. */
export function latestEdits(edits: OnsetEdit[]): Map<string, OnsetEdit> {
  return new Map(edits.map((edit) => [keyText(edit), edit]));
}

/** Whether its frame was turned into a time by another alignment than the one that the run states now. */
export const isMisaligned = ({ onset, alignment }: OnsetEdit, stated: string | undefined): boolean =>
  onset !== null && alignment !== undefined && stated !== undefined && alignment !== stated;

interface Matches {
  /** By the index of their failure. */
  byEpisode: Map<number, OnsetEdit>;
  /** Edits that set an onset at which their failure was not running, as after a change of the time column. */
  outside: [number, OnsetEdit][];
  /** How many name no failure of the run. */
  unmatched: number;
}

/** An onset is typed and shown to six decimals, so one at the very end may be rounded past it. */
const ROUNDING = 1e-6;

export function matchEdits(episodes: Episodes, edits: OnsetEdit[]): Matches {
  const byKey = latestEdits(edits);
  const matches: Matches = { byEpisode: new Map(), outside: [], unmatched: byKey.size };
  const ids = new Set(edits.map((edit) => edit.episode));
  for (let e = 0; e < episodes.count && matches.unmatched > 0; e++) {
    const edit = episodes.failed[e] && ids.has(episodes.id[e]) && byKey.get(keyText(keyOf(episodes, e)));
    if (!edit) continue;
    matches.unmatched--;
    const { review, onset } = edit;
    const isOutside = review !== "accepted" && onset !== null && !(onset >= 0 && onset <= episodes.end[e] + ROUNDING);
    if (isOutside) matches.outside.push([e, edit]);
    else matches.byEpisode.set(e, edit);
  }
  return matches;
}
