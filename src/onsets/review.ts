import { type EpisodeKey, type Episodes, keyOf, keyText, type OnsetEdit } from "../run/episodes";
import { matchEdits } from "./edits";
import type { Moment, OnsetKind, OnsetOrigin, Onsets } from "./onsets";

export interface Onset extends Moment {
  kind: OnsetKind | null;
  origin: OnsetOrigin | null;
}

export type ReviewState = "unreviewed" | OnsetEdit["review"];

export interface ReviewItem {
  index: number;
  key: EpisodeKey;
  end: number;
  state: ReviewState;
  /** Their times are NaN for none. */
  onset: Onset;
  /** As it would be with no edit. */
  original: Onset;
}

export interface Review {
  current: ReviewItem;
  /** From 0. */
  position: number;
  counts: Record<ReviewState | "failures", number>;
  /** The block of the list that holds the current failure. */
  nearby: ReviewItem[];
  /** Where that block starts, and the first failures of the blocks before and after it. */
  block: { from: number; before: EpisodeKey | null; after: EpisodeKey | null };
  previous: EpisodeKey | null;
  next: EpisodeKey | null;
  /** Going round from the current one. */
  nextUnreviewed: EpisodeKey | null;
}

const BLOCK = 10;

export function onsetAt({ time, latest, kind, origin }: Onsets, e: number): Onset {
  return { time: time[e], latest: latest[e], kind: kind[e], origin: origin[e] };
}

/** Stands at `wanted`, or else at the first of the failures. Null if there is none. */
export function reviewOf(
  episodes: Episodes,
  failures: number[],
  { edited, original }: { edited: Onsets; original: Onsets },
  edits: OnsetEdit[],
  wanted: EpisodeKey | undefined,
): Review | null {
  if (failures.length === 0) return null;
  const { byEpisode } = matchEdits(episodes, edits);
  const states = failures.map((e): ReviewState => {
    const edit = byEpisode.get(e);
    // What was accepted is no longer what is there, once a limit has moved the onset.
    const outdated = !Object.is(edit?.onset ?? Number.NaN, original.time[e]);
    if (edit?.review === "accepted") return outdated ? "unreviewed" : "accepted";
    const origin = edited.origin[e];
    return origin === "video" || origin === "edited" ? origin : "unreviewed";
  });
  const isWanted = (e: number): boolean =>
    episodes.id[e] === wanted?.episode && keyText(keyOf(episodes, e)) === keyText(wanted);
  const position = Math.max(0, failures.findIndex(isWanted));
  const itemAt = (at: number): ReviewItem => {
    const e = failures[at];
    const onsets = { onset: onsetAt(edited, e), original: onsetAt(original, e) };
    return { index: e, key: keyOf(episodes, e), end: episodes.end[e], state: states[at], ...onsets };
  };
  const keyAt = (at: number): EpisodeKey | null => (failures[at] === undefined ? null : keyOf(episodes, failures[at]));
  const counts = { failures: failures.length, unreviewed: 0, accepted: 0, edited: 0, video: 0 };
  for (const state of states) counts[state]++;
  const first = position - (position % BLOCK);
  const open = [states.indexOf("unreviewed", position + 1), states.indexOf("unreviewed")];
  return {
    current: itemAt(position),
    position,
    counts,
    nearby: failures.slice(first, first + BLOCK).map((_, i) => itemAt(first + i)),
    block: { from: first, before: keyAt(first - BLOCK), after: keyAt(first + BLOCK) },
    previous: keyAt(position - 1),
    next: keyAt(position + 1),
    nextUnreviewed: keyAt(open.find((at) => at >= 0 && at !== position) ?? -1),
  };
}
