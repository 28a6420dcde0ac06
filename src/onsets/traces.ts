import { countBelow } from "../basics/arrays";
import type { EpisodeKey } from "../run/episodes";
import type { Inspection } from "./inspection";
import { goalSpot } from "./placement";
import type { Readings } from "./readings";
import type { Findings } from "./rules";
import { makeTrack, type Track, unseenBefore, unseenStretches } from "./track";

/** Ready to draw: a NaN breaks the line wherever readings are missing. */
export interface Trace {
  x: number[];
  y: number[];
  unseen: [number, number][];
}

export interface Traces {
  toHand: Trace;
  toGoal: Trace;
  width: Trace;
  /** 1 to close. It holds until its next reading, so it has no gaps. */
  command: { x: number[]; y: number[] };
}

/** All that one episode's sensors show. */
export interface Sensed {
  key: EpisodeKey;
  failed: boolean;
  traces: Traces;
  findings: Findings | null;
  /** Why there are no findings, if it is the sensors' fault. */
  problem: string | null;
}

function traceOf(track: Track, end: number): Trace {
  const trace: Trace = { x: [], y: [], unseen: unseenStretches(track, 0, end) };
  for (let i = countBelow(track.time, 0); track.time[i] <= end; i++) {
    if (unseenBefore(track, i) && trace.x.length > 0) {
      trace.x.push((track.time[i - 1] + track.time[i]) / 2);
      trace.y.push(Number.NaN);
    }
    trace.x.push(track.time[i]);
    trace.y.push(track.columns[0][i]);
  }
  return trace;
}

function toGoal({ object, goal }: Readings, hold: number): Track {
  const [x, y] = object.columns;
  const time = goal.time.length > 0 ? object.time : goal.time;
  let [spot, until] = [[0, 0], Number.NEGATIVE_INFINITY];
  const distance = time.map((moment, i) => {
    // One median serves for a whole hold.
    if (moment >= until) [spot, until] = [goalSpot(goal, moment, hold) ?? spot, moment + hold];
    return Math.hypot(x[i] - spot[0], y[i] - spot[1]);
  });
  return makeTrack(time, [distance]);
}

function commandOf({ time, columns: [command] }: Track, end: number): Traces["command"] {
  const turns = Array.from(time.keys()).filter((i) => time[i] <= end && (i === 0 || command[i] !== command[i - 1]));
  const [x, y] = [turns.map((i) => Math.max(0, time[i])), turns.map((i) => Number(command[i] > 0.5))];
  return turns.length === 0 ? { x, y } : { x: [...x, end], y: [...y, y[y.length - 1]] };
}

/** The quantities that the rules decide by, inside the episode. */
export function tracesOf({ readings }: Inspection, end: number, hold: number): Traces {
  return {
    toHand: traceOf(readings.reach, end),
    toGoal: traceOf(toGoal(readings, hold), end),
    width: traceOf(readings.width, end),
    command: commandOf(readings.command, end),
  };
}
