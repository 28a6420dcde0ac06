// From an episode's time to a frame of its video, and back.

import { countBelow, countUpTo, median } from "../basics/arrays";
import type { VideoAlignment } from "../run/manifest";

/** When an episode was sampled. Nothing here depends on a score. */
export interface Samples {
  /** Rising. Empty in a run with no monitor. */
  times: Float64Array;
  end: number;
  /** The usual time from one sample to the next. */
  gap: number;
}

/** A clip's frames, in seconds of its file. There is at least one. */
export interface Frames {
  starts: Float64Array;
  /** How long a frame usually lasts. */
  period: number;
}

export function usualGap(values: Float64Array, otherwise: number): number {
  const gaps = values.slice(1).map((value, i) => value - values[i]);
  return gaps.length > 0 ? median(gaps.sort()) : otherwise;
}

export const durationOf = ({ starts, period }: Frames): number => starts[starts.length - 1] + period - starts[0];

/** A position among rising values: linear between them, and at the usual gap beyond them. */
function positionAmong(values: Float64Array, gap: number, value: number): number {
  const i = Math.max(0, countUpTo(values, value) - 1);
  const step = value < values[i] || i === values.length - 1 ? gap : values[i + 1] - values[i];
  return i + (value - values[i]) / step;
}

function valueAmong(values: Float64Array, gap: number, position: number): number {
  const i = Math.max(0, Math.min(values.length - 1, Math.floor(position)));
  const step = position < i || i === values.length - 1 ? gap : values[i + 1] - values[i];
  return values[i] + (position - i) * step;
}

const countsSamples = ({ unit }: VideoAlignment, { times }: Samples): boolean =>
  unit === "frames-per-sample" && times.length > 0;

/** How far into its video a time is, in the alignment's frames or seconds. */
export function reachOf(alignment: VideoAlignment, samples: Samples, time: number): number {
  const count = countsSamples(alignment, samples) ? positionAmong(samples.times, samples.gap, time) : time;
  return (alignment.offset ?? 0) + alignment.ratio * count;
}

/** Of a frame. Times are rounded: a log's to 32 bits or a few decimals, and WebM's to milliseconds. */
const EARLY = { frames: 0.01, seconds: 0.1 };

/** The frame that was showing at that time. It is below 0 or past the last where the video does not reach. */
export function frameAt(alignment: VideoAlignment, samples: Samples, { starts, period }: Frames, time: number): number {
  const reach = reachOf(alignment, samples, time);
  if (alignment.unit !== "seconds-per-time") return Math.floor(reach + EARLY.frames);
  return Math.floor(positionAmong(starts, period, starts[0] + reach + EARLY.seconds * period));
}

/** The time at which a frame begins, or that of the first sample which shows it. */
export function timeOfFrame(alignment: VideoAlignment, samples: Samples, frames: Frames, frame: number): number {
  const { starts, period } = frames;
  const { times, gap } = samples;
  const reach = alignment.unit === "seconds-per-time" ? valueAmong(starts, period, frame) - starts[0] : frame;
  const count = (reach - (alignment.offset ?? 0)) / alignment.ratio;
  const time = countsSamples(alignment, samples) ? valueAmong(times, gap, count) : count;
  const next = countBelow(times, time);
  const own = [times[next - 1], times[next]].find(
    (sample) => sample !== undefined && frameAt(alignment, samples, frames, sample) === frame,
  );
  return own ?? Number(time.toFixed(6));
}

/** For a camera with another frame rate than the first, whose frames the alignment counts. */
export function atRateOf(own: Frames, first: Frames, alignment: VideoAlignment): VideoAlignment {
  // A period in whole milliseconds is too rough to divide by.
  const [rate, firstRate] = [own, first].map((frames) => Math.round(frames.starts.length / durationOf(frames)));
  if (alignment.unit === "seconds-per-time" || rate === firstRate || own.starts.length === first.starts.length)
    return alignment;
  const { unit, ratio, offset = 0, spare = 0 } = alignment;
  const scale = rate / firstRate;
  return { unit, ratio: ratio * scale, offset: offset * scale, spare: spare * scale };
}
