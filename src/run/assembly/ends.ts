import { counted } from "../../formats/counts";
import { columnOf } from "../columns";
import { askFor } from "../guesses/likely";
import { answer, offering, Problems } from "../refused";
import { type Context, isGuessed, withdraw } from "../sheet";
import { ofRole, readFact } from "./facts";
import type { Outcomes } from "./outcomes";
import { limitByCount, limitByDone } from "./padding";
import type { Roster } from "./roster";
import { type Timeline, varies } from "./timeline";

/** A last sample that was stored as a 32-bit float, or summed from steps, may lie this much past its duration. */
const SINGLE_PRECISION = 2 ** -23;

function readLength(role: "duration" | "sampleCount", timelines: Timeline[], roster: Roster): Float64Array {
  const { values, conflicts } = readFact(timelines, roster, ofRole(role));
  conflicts.refuse();
  const problems = new Problems();
  const column = timelines.map(ofRole(role)).find(Boolean);
  for (const [e, value] of values.entries()) {
    if (!(value < 0 || value === Number.POSITIVE_INFINITY)) continue;
    const remedy = "Give its real length, or leave the cell blank.";
    problems.add(() => ({
      ...roster.locate(e),
      column,
      message: `The length of ${roster.label(e)} is ${value}.`,
      remedy,
    }));
  }
  problems.refuse();
  return values;
}

export interface Lengths {
  /** The durations that are ends: named ones, and guessed ones in a run with no samples. NaN for none. */
  stated: Float64Array;
  /** Guessed durations beside samples, whose unit is unknown: they only show padding. */
  doubtful: Float64Array | null;
  /** The time after which an episode's samples are padding. */
  limits: Float64Array;
}

export function readLengths(
  timelines: Timeline[],
  roster: Roster,
  { succeededAt }: Outcomes,
  { manifest }: Context,
): Lengths {
  const samples = timelines.filter(({ sheet }) => sheet.holds === "samples");
  const doubtful = isGuessed(manifest, "duration") && samples.length > 0;
  for (const timeline of timelines) {
    const { sheet } = timeline;
    const isNoLength = (name: string): boolean => {
      const { numbers, faults } = columnOf(sheet.table, name);
      return faults.length > 0 || (numbers !== null && varies(timeline, numbers));
    };
    if (doubtful) withdraw(sheet, "duration", sheet.roles.duration.filter(isNoLength), "not one number per episode");
    withdraw(sheet, "duration", sheet.roles.duration.slice(1), `${sheet.roles.duration[0]} is the duration`);
    if (sheet.holds === "episodes") withdraw(sheet, "done", sheet.roles.done, "given once per episode");
  }
  const stated = readLength("duration", doubtful ? [] : timelines, roster);
  const counts = readLength("sampleCount", timelines, roster);
  const limits = succeededAt.map((at, e) =>
    Number.isNaN(stated[e]) ? at : Math.min(stated[e] * (1 + SINGLE_PRECISION), at),
  );
  for (const timeline of samples) {
    limitByDone(timeline, limits, manifest);
    if (manifest.columns?.sampleCount) limitByCount(timeline, counts, limits);
  }
  return { stated, limits, doubtful: doubtful ? readFact(timelines, roster, ofRole("duration")).values : null };
}

/** A stated duration, else the last sample, else the time limit. Dropping an episode that has none would mislead. */
export function settleEnds(
  timelines: Timeline[],
  known: Float64Array,
  failed: Uint8Array,
  roster: Roster,
  { manifest, notices }: Context,
): Float64Array {
  const sheets = timelines.map(({ sheet }) => sheet);
  const hasSamples = sheets.some(({ holds }) => holds === "samples");
  const fallback = manifest.timeLimit ?? (hasSamples ? 0 : undefined);
  const [successes, failures] = [new Problems(), new Problems()];
  let filled = 0;
  const ends = known.map((end, e) => {
    if (!Number.isNaN(end)) return end;
    const lacks = `${hasSamples ? "samples" : "length"}, so its end is unknown`;
    const problem = (remedy: string) => () => ({
      ...roster.locate(e),
      message: `The ${failed[e] ? "failed" : "successful"} ${roster.label(e)} has no ${lacks}.`,
      remedy,
    });
    if (!failed[e]) successes.add(problem('Add them, or name a column as "duration" under "columns" in run.json.'));
    else if (fallback === undefined) failures.add(problem('If it ran out of time, state "timeLimit" in run.json.'));
    filled++;
    return fallback ?? end;
  });
  successes.refuse(() => askFor("duration", sheets));
  failures.refuse(() => {
    const longest = known.reduce((most, end) => Math.max(most, end || 0), 0);
    return offering(answer(`They ran as long as the longest episode: ${longest}`, manifest, { timeLimit: longest }));
  });
  if (filled > 0) {
    const end =
      manifest.timeLimit === undefined ? '0, as run.json states no "timeLimit"' : `the time limit, ${fallback}`;
    const message = `${counted(filled, "failure")} with no ${hasSamples ? "samples" : "length"}: taken to end at ${end}.`;
    notices.push({ code: "failures-without-samples", level: hasSamples ? "warning" : "note", message });
  }
  return ends;
}
