import { quote } from "../../formats/refusal";
import { numbersOf } from "../columns";
import type { Manifest } from "../manifest";
import { answer, Doubt, offering } from "../refused";
import { type Context, fileOf, isGuessed, withdraw } from "../sheet";
import { truthOf } from "../words";
import { rowAt } from "./arrange";
import { flagCourse, isPerStep } from "./flags";
import type { Identities } from "./roster";
import type { Timeline } from "./timeline";
import type { Track } from "./tracks";

export const YES_OR_NO = {
  meaning: truthOf,
  unknown: { what: "true or false", remedy: "Use true or false, or 1 or 0." },
};

/** Drops the samples after each episode's limit, and gives their number. */
export function dropAfter(timelines: Timeline[], limits: Float64Array): number {
  let dropped = 0;
  for (const { start, kept, time } of timelines) {
    for (let e = 0; e < limits.length; e++) {
      for (; kept[e] > start[e] && time[kept[e] - 1] > limits[e]; kept[e]--) dropped++;
    }
  }
  return dropped;
}

/** Lowers each episode's limit to its first true `done`. One that is true throughout labels episodes, not steps. */
export function limitByDone(timeline: Timeline, limits: Float64Array, manifest: Manifest): void {
  const { sheet, time } = timeline;
  for (const column of sheet.roles.done) {
    const course = flagCourse(timeline, column, YES_OR_NO);
    if (isGuessed(manifest, "done") && !isPerStep(course)) {
      withdraw(sheet, "done", [column], "the same throughout an episode");
      continue;
    }
    for (const [e, place] of course.firstTrue.entries()) if (time[place] < limits[e]) limits[e] = time[place];
  }
}

/** Lowers each episode's limit to its last real sample. Rows of one time, for several monitors, are one sample. */
export function limitByCount({ start, kept, time }: Timeline, counts: Float64Array, limits: Float64Array): void {
  for (let e = 0; e < counts.length; e++) {
    let [seen, last] = [0, Number.NEGATIVE_INFINITY];
    for (let place = start[e]; place < kept[e]; place++) {
      if (time[place] !== last && ++seen > counts[e]) {
        limits[e] = Math.min(limits[e], last);
        break;
      }
      last = time[place];
    }
  }
}

function byTask({ task, taskNames }: Identities): number[][] {
  const members = taskNames.map((): number[] => []);
  for (const [e, code] of task.entries()) members[code].push(e);
  return members;
}

/** Where a task's episodes all end together and most successes end in rows with no score, each ends at its last score. */
export function limitsOfScores(
  tracks: Track[],
  ends: Float64Array,
  failed: Uint8Array,
  identities: Identities,
): Float64Array {
  const limits = new Float64Array(ends.length).fill(Number.POSITIVE_INFINITY);
  const level = byTask(identities)
    .map((members) => members.filter((e) => !Number.isNaN(ends[e])))
    .filter((members) => members.every((e) => ends[e] === ends[members[0]]));
  if (tracks.length === 0 || level.length === 0) return limits;
  const scored = new Float64Array(ends.length).fill(Number.NEGATIVE_INFINITY);
  for (const { timeline, column } of tracks) {
    const values = numbersOf(timeline.sheet.table, column);
    for (let e = 0; e < ends.length; e++) {
      let place = timeline.kept[e] - 1;
      while (place >= timeline.start[e] && Number.isNaN(values[rowAt(timeline, place)])) place--;
      if (place >= timeline.start[e]) scored[e] = Math.max(scored[e], timeline.time[place]);
    }
  }
  for (const members of level) {
    const successes = members.filter((e) => !failed[e]);
    if (successes.filter((e) => scored[e] < ends[e]).length * 2 <= successes.length) continue;
    for (const e of members) limits[e] = scored[e];
  }
  return limits;
}

/** Most successes run as long as their task's longest failure, although their guessed duration is shorter. */
export function looksPadded(
  durations: Float64Array,
  ends: Float64Array,
  failed: Uint8Array,
  identities: Identities,
): boolean {
  let [padded, judged] = [0, 0];
  for (const members of byTask(identities)) {
    const failures = members.filter((e) => failed[e] && !Number.isNaN(ends[e]));
    if (failures.length === 0) continue;
    const end = failures.reduce((most, e) => Math.max(most, ends[e]), Number.NEGATIVE_INFINITY);
    const stated = failures.reduce((most, e) => Math.max(most, durations[e] || 0), 0) || end;
    const successes = members.filter((e) => !failed[e] && !Number.isNaN(durations[e] + ends[e]));
    judged += successes.length;
    padded += successes.filter((e) => ends[e] >= end && durations[e] < stated).length;
  }
  return padded * 2 > judged;
}

export function refusePadded({ sheet }: Timeline, { manifest }: Context): never {
  const [column] = sheet.roles.duration;
  const message = `Most successes run as long as a failure, although their ${quote(column)} is shorter: the log seems padded.`;
  const remedy =
    'Name it under "columns" in run.json: as "sampleCount" if it counts samples, or as "duration" if it is the last time.';
  const question = offering(
    answer(`${quote(column)} counts the real samples`, manifest, { columns: { sampleCount: column } }),
    answer(`${quote(column)} is the time of the last real sample`, manifest, { columns: { duration: column } }),
    answer("Nothing is padding", manifest, { columns: { duration: null } }),
  );
  throw new Doubt({ file: fileOf(sheet), column, message, remedy }, question);
}
