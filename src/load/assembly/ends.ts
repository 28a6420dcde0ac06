import { indicesWhere } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import type { Manifest } from "../../run/manifest";
import type { Notice } from "../../run/notice";
import type { Series } from "../../run/series";
import { Problems } from "../doubt";
import { flagCourse, flagsOf, realValueOf, YES_OR_NO } from "../mapping/flags";
import { askFor } from "../mapping/likely";
import type { Timeline } from "../mapping/timeline";
import type { EpisodeIndex } from "./episode-index";
import { ofRole, readFact } from "./facts";

/** A last sample that was stored as a 32-bit float, or summed from steps, may lie this much past its duration. */
const SINGLE_PRECISION = 2 ** -23;

export function readLength(role: "duration" | "sampleCount", timelines: Timeline[], index: EpisodeIndex): Float64Array {
  const values = readFact(timelines, index, ofRole(role));
  const problems = new Problems();
  const column = timelines.map(ofRole(role)).find(Boolean);
  for (let e = 0; e < values.length; e++) {
    const value = values[e];
    if (!(value < 0 || value === Number.POSITIVE_INFINITY)) continue;
    const remedy = "Give its real length, or leave the cell blank.";
    problems.add(() => ({
      ...index.locate(e),
      column,
      message: `The length of ${index.label(e)} is ${value}.`,
      remedy,
    }));
  }
  problems.refuse();
  return values;
}

/** The time of the last of an episode's first `count` samples. Rows of one time, for several monitors, are one sample. */
function timeOfSample({ start, kept, time }: Timeline, e: number, count: number): number {
  let [seen, last] = [0, Number.NEGATIVE_INFINITY];
  for (let place = start[e]; place < kept[e]; place++) {
    if (time[place] !== last && ++seen > count) return last;
    last = time[place];
  }
  return Number.POSITIVE_INFINITY;
}

/** The time after which each episode's samples are padding, by the columns that say so. */
export function statedLimits(
  timelines: Timeline[],
  index: EpisodeIndex,
  durations: Float64Array,
  succeededAt: Float64Array,
): Float64Array {
  const limits = succeededAt.slice();
  const lower = (e: number, limit: number): void => {
    if (limit < limits[e]) limits[e] = limit;
  };
  for (let e = 0; e < limits.length; e++) lower(e, durations[e] * (1 + SINGLE_PRECISION));
  const counts = readLength("sampleCount", timelines, index);
  for (const timeline of timelines.filter(({ log }) => log.holds === "samples")) {
    const { log, time, start, kept } = timeline;
    for (const column of log.roles.done) {
      const { firstTrue } = flagCourse(timeline, column, YES_OR_NO);
      for (let e = 0; e < limits.length; e++) lower(e, time[firstTrue[e]]);
    }
    for (const column of log.roles.mask) {
      const flags = flagsOf(timeline, column, YES_OR_NO);
      for (let e = 0; e < limits.length; e++) {
        const last = flags.subarray(start[e], kept[e]).lastIndexOf(realValueOf(column));
        if (kept[e] > start[e]) lower(e, last < 0 ? Number.NEGATIVE_INFINITY : time[start[e] + last]);
      }
    }
    for (let e = 0; e < limits.length; e++)
      if (!Number.isNaN(counts[e])) lower(e, timeOfSample(timeline, e, counts[e]));
  }
  return limits;
}

/** Where each episode's samples stop once those after its limit are dropped. */
export function stopsWithin({ start, stop, time }: Omit<Series, "value">, limits: Float64Array): Int32Array {
  return stop.map((end, e) => {
    let place = end;
    while (place > start[e] && time[place - 1] > limits[e]) place--;
    return place;
  });
}

/** A failure whose end is unknown ends at the time limit. Dropping it, or a success, would mislead. */
export function settleEnds(
  timelines: Timeline[],
  known: Float64Array,
  failed: Uint8Array,
  index: EpisodeIndex,
  { timeLimit }: Manifest,
): { end: Float64Array; notices: Notice[] } {
  const logs = timelines.map(({ log }) => log);
  const hasSamples = logs.some(({ holds }) => holds === "samples");
  const lacking = hasSamples ? "samples" : "length";
  const fallback = timeLimit ?? (hasSamples ? 0 : undefined);
  const [successes, failures] = [new Problems(), new Problems()];
  const unknown = indicesWhere(known.length, (e) => Number.isNaN(known[e]));
  for (const e of unknown) {
    const problem = (remedy: string) => () => ({
      ...index.locate(e),
      message: `The ${failed[e] ? "failed" : "successful"} ${index.label(e)} has no ${lacking}, so its end is unknown.`,
      remedy,
    });
    if (!failed[e]) successes.add(problem('Add them, or name a column as "duration" under "columns" in run.json.'));
    else if (fallback === undefined) failures.add(problem('If it ran out of time, state "timeLimit" in run.json.'));
  }
  successes.refuse(() => askFor("duration", logs));
  failures.refuse(() => {
    const longest = known.reduce((most, end) => Math.max(most, end || 0), 0);
    const proposals = [{ label: `As long as the longest episode: ${longest}`, change: { timeLimit: longest } }];
    return { text: "How long did the failures with no length run?", proposals };
  });
  const end = known.map((value) => (Number.isNaN(value) ? (fallback ?? value) : value));
  if (unknown.length === 0) return { end, notices: [] };
  const taken = timeLimit === undefined ? '0, as run.json states no "timeLimit"' : `the time limit, ${fallback}`;
  const message = `${counted(unknown.length, "failure")} with no ${lacking}: taken to end at ${taken}.`;
  return { end, notices: [{ code: "failures-without-samples", level: hasSamples ? "warning" : "note", message }] };
}
