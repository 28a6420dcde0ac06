import type { ReviewItem } from "../../onsets/review";
import type { OnsetEdit } from "../../run/episodes";

export const timeOrNull = (time: number): number | null => (Number.isNaN(time) ? null : time);

/** Null stands for no onset. Deciding on the original is accepting it, which changes no figure. */
export function decisionOn({ key, original }: ReviewItem, onset: number | null): OnsetEdit {
  const review = onset === timeOrNull(original.time) ? "accepted" : "edited";
  return { ...key, review, onset };
}

/** Round times from 0 to the end, a few hundred to a few thousand of them; whole ones where time is counted. */
export function stopsUpTo(end: number, unit: string | undefined): number[] {
  const fine = 10 ** Math.floor(Math.log10((end || 1) / 300));
  const step = /^(step|frame|tick)s?$/i.test(unit ?? "") ? Math.max(1, fine) : fine;
  const stops = Array.from({ length: Math.ceil(end / step) }, (_, i) => Number((i * step).toPrecision(12)));
  return [...stops.filter((stop) => stop < end), end];
}

export function nearestStop(stops: number[], time: number): number {
  return stops.reduce((best, stop) => (Math.abs(stop - time) < Math.abs(best - time) ? stop : best));
}
