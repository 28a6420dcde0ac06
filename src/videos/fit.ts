// Finds the alignment from the lengths of a few episodes and their videos, or says what to ask.

import { groupBy, median, unique } from "../basics/arrays";
import type { VideoAlignment } from "../run/manifest";
import { durationOf, type Frames, frameAt, reachOf, type Samples } from "./alignment";

export interface Evidence {
  samples: Samples;
  frames: Frames;
}

export interface Fit {
  /** Where it is not certain, the likeliest. */
  alignment: VideoAlignment;
  /** Empty where it is certain. */
  proposals: VideoAlignment[];
}

/** A video's length and what its episode needs, in the alignment's frames or seconds. */
export interface Lengths {
  actual: number;
  /** From ending on the last sample's frame to holding all of that sample's step. */
  least: number;
  most: number;
  /** What rounding can account for. */
  slack: number;
}

const lastOf = ({ times, end }: Samples): number => times.at(-1) ?? end;

function lengthsOf(alignment: VideoAlignment, { samples, frames }: Evidence): Lengths {
  const inSeconds = alignment.unit === "seconds-per-time";
  const [last, next, end] = [lastOf(samples), lastOf(samples) + samples.gap, samples.end].map((time) =>
    Number((reachOf(alignment, samples, time) + (alignment.spare ?? 0)).toFixed(3)),
  );
  const past = (reach: number): number => (inSeconds ? reach + frames.period : Math.floor(reach) + 1);
  const least = Math.max(past(last), end > next ? end : 0);
  const most = Math.max(least, inSeconds ? next : Math.ceil(next), past(end));
  if (inSeconds) return { actual: durationOf(frames), least, most, slack: 1.5 * frames.period };
  // With a frame for every few samples, the last ones may have none.
  return { actual: frames.starts.length, least, most, slack: next - last < 0.99 ? 1 : 0 };
}

/** How much a video may differ from its episode under an alignment that someone stated. */
const STATED_LEEWAY = 0.1;

/** Null where the video is as long as its episode. One that was found from lengths alone must hold to a frame. */
export function misfitOf(alignment: VideoAlignment, evidence: Evidence, isStated: boolean): Lengths | null {
  const lengths = lengthsOf(alignment, evidence);
  const { actual, least, most, slack } = lengths;
  const frame = alignment.unit === "seconds-per-time" ? evidence.frames.period : 1;
  const leeway = slack + frame + (isStated ? STATED_LEEWAY * least : 0);
  return actual < least - leeway || actual > most + leeway ? lengths : null;
}

interface Reading {
  alignment: VideoAlignment;
  /** The usual way for a loop to record, which holds without a second length to confirm its ratio. */
  isPlain: boolean;
}

const SECONDS = /^(?:s|secs?|seconds?)$/i;
const MILLISECONDS = /^(?:ms|millis(?:econds?)?)$/i;

/** The whole numbers, or the unit fractions, on either side. */
const roundRatios = (ratio: number): number[] =>
  [Math.floor, Math.ceil].map((round) => (ratio >= 1 ? round(ratio) : 1 / round(1 / ratio)));

function ratiosOf(evidence: Evidence[], count: (samples: Samples) => number): number[] {
  const points = evidence
    .map(({ samples, frames }) => [count(samples), frames.starts.length])
    .sort(([a], [b]) => a - b);
  const slopes = points.flatMap(([x, y], i) => points.slice(0, i).map(([x0, y0]) => (y - y0) / (x - x0)));
  const guesses = [points.map(([x, y]) => y / x), slopes].map((all) =>
    median(all.filter((value) => value > 0 && Number.isFinite(value)).sort((a, b) => a - b)),
  );
  return unique([1, ...guesses.filter((guess) => guess > 0).flatMap(roundRatios)]);
}

function readingsOf(evidence: Evidence[], timeUnit: string | undefined): Reading[] {
  const all = evidence.map(({ samples }) => samples);
  const isCounted = all.every(({ times, end }) => Number.isInteger(end) && times.every(Number.isInteger));
  const stated = timeUnit?.trim() ?? "";
  const seconds = MILLISECONDS.test(stated) ? 0.001 : SECONDS.test(stated) || stated === "" ? 1 : null;
  const isClocked = seconds !== null && (stated !== "" || !isCounted);
  const reading = (unit: VideoAlignment["unit"], ratio: number, isPlain = false): Reading => ({
    alignment: { unit, ratio },
    isPlain,
  });
  const bySample = all.every(({ times }) => times.length > 0) ? ratiosOf(evidence, ({ times }) => times.length) : [];
  const byTime = isClocked ? [] : ratiosOf(evidence, (samples) => lastOf(samples) + samples.gap);
  return [
    ...(isClocked ? [reading("seconds-per-time", seconds, true)] : []),
    ...byTime.map((ratio) => reading("frames-per-time", ratio, ratio === 1 && isCounted)),
    ...bySample.map((ratio) => reading("frames-per-sample", ratio)),
    ...(seconds !== null && !isClocked ? [reading("seconds-per-time", seconds)] : []),
  ];
}

/** A reading, with the offsets under which the most videos are as long as their episodes. */
interface Tried extends Reading {
  fitting: Lengths[];
  /** Those offsets that need no explaining: the video starts at time 0, or with the first sample. */
  natural: VideoAlignment[];
}

function tried(reading: Reading, evidence: Evidence[]): Tried {
  const { alignment } = reading;
  const lengths = evidence.map((one) => lengthsOf(alignment, one));
  const under = (offset: number): Lengths[] =>
    lengths.filter(
      ({ actual, least, most, slack }) => actual - offset >= least - slack && actual - offset <= most + slack,
    );
  const [fitting] = lengths
    .map(({ actual, least, slack }) => under(actual - least + 0.999 * slack))
    .sort((a, b) => b.length - a.length);
  const [first, ...others] = unique(evidence.map(({ samples }) => reachOf(alignment, samples, samples.times[0] ?? 0)));
  const natural = unique([0, ...(others.length === 0 ? [0 - first] : [])])
    .filter((offset) => under(offset).length >= fitting.length)
    .map((offset) => (offset === 0 ? alignment : { ...alignment, offset }));
  return { ...reading, fitting, natural };
}

/** Equal for alignments that show the same frames. */
const effectOf = (alignment: VideoAlignment, evidence: Evidence[]): string =>
  evidence
    .flatMap(({ samples, frames }) =>
      [samples.times[0] ?? 0, samples.times[samples.times.length >> 1] ?? 0, lastOf(samples)].map((time) =>
        frameAt(alignment, samples, frames, time),
      ),
    )
    .join();

function distinct(alignments: VideoAlignment[], evidence: Evidence[]): VideoAlignment[] {
  return [...groupBy(alignments, (one) => effectOf(one, evidence)).values()].map(([first]) => first);
}

/** Every video ends the same way into its last step, as when a few frames at its start hide within a chunk. */
function endsAlike({ fitting }: Tried, { offset = 0 }: VideoAlignment): boolean {
  const into = fitting.map(({ actual, least }) => actual - offset - least);
  const isInside = fitting.every(({ least, most, slack }, i) => into[i] > slack && into[i] < most - least - slack);
  return isInside && Math.max(...into) - Math.min(...into) <= fitting[0].slack;
}

/** The frames that are too many or too few may be at the video's start or at its end. */
function proposalsOf({ alignment, fitting, natural }: Tried): VideoAlignment[] {
  const rounded = (value: number): number => Number(value.toFixed(3));
  const fewest = rounded(Math.max(...fitting.map(({ actual, most }) => actual - most)));
  const most = rounded(Math.min(...fitting.map(({ actual, least }) => actual - least)));
  const offsets = unique(natural.length > 0 ? [most] : [fewest, most]).filter(Boolean);
  const atEnd = natural.length > 0 ? [] : [{ ...alignment, spare: Math.abs(fewest) < Math.abs(most) ? fewest : most }];
  const atStart = offsets.map((offset) => ({ ...alignment, offset }));
  return [...natural, ...atStart.slice(0, 1), ...atEnd, ...atStart.slice(1)];
}

/** Of the videos, so many must fit. The others are asked about one by one. */
const MAJORITY = 0.75;
const MOST_PROPOSALS = 5;

/** There must be evidence. Episodes of different lengths tell a ratio from an offset. */
export function findAlignment(evidence: Evidence[], timeUnit: string | undefined): Fit {
  const enough = MAJORITY * evidence.length;
  if (evidence.filter(({ samples, frames }) => samples.times.length === frames.starts.length).length >= enough) {
    return { alignment: { unit: "frames-per-sample", ratio: 1 }, proposals: [] };
  }
  const all = readingsOf(evidence, timeUnit).map((reading) => tried(reading, evidence));
  const most = Math.max(...all.map(({ fitting }) => fitting.length));
  const best = all.filter(({ fitting }) => fitting.length === most);
  const plain = best.filter(({ isPlain, natural }) => isPlain && natural.length > 0);
  const rivals = plain.length > 0 ? plain : best;
  const natural = distinct(
    rivals.flatMap((one) => one.natural),
    evidence,
  );
  // Where times do not start at 0, a reading by samples has a twin by time that needs an offset.
  const isTwin = ({ alignment }: Tried): boolean =>
    evidence.every(({ samples, frames }) => {
      const span = (one: VideoAlignment): number =>
        frameAt(one, samples, frames, lastOf(samples)) - frameAt(one, samples, frames, samples.times[0] ?? 0);
      return Math.abs(span(alignment) - span(natural[0])) <= 1;
    });
  const isSure = (one: Tried): boolean => (one.natural.length > 0 ? !endsAlike(one, one.natural[0]) : isTwin(one));
  if (most >= enough && natural.length === 1 && rivals.every(isSure)) return { alignment: natural[0], proposals: [] };
  const likeliest = rivals.toSorted((a, b) => b.natural.length - a.natural.length);
  const proposals = distinct(likeliest.flatMap(proposalsOf), evidence).slice(0, MOST_PROPOSALS);
  return { alignment: proposals[0], proposals };
}
