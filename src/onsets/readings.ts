import { concat } from "../basics/arrays";
import { AXES, type Body, type SensorLog } from "../run/sensor-log";
import { makeTrack, probe, quantile, type Track, trackOf, unseenBefore } from "./track";

/** One episode's sensors, with all that can be worked out before the limits are known. */
export interface Readings extends Record<Body, Track> {
  width: Track;
  command: Track;
  /** The standard deviation of the width's noise. */
  widthNoise: number;
  /** From the object to the hand. */
  reach: Track;
}

/** The lower quartile of |second difference| for white noise of deviation 1. */
const NOISE_QUARTILE = 0.3186 * Math.sqrt(6);
const FEWEST_FOR_NOISE = 20;

/** Second differences are blind to steady motion, and their lower quartile to starts and stops. */
function noiseOf({ columns: [values] }: Track): number {
  if (values.length < FEWEST_FOR_NOISE) return 0;
  const bends = probe(values.length - 2, (i) => Math.abs(values[i] - 2 * values[i + 1] + values[i + 2]));
  return quantile(bends, 0.25) / NOISE_QUARTILE;
}

/**
 * Measured at the times of the slower track, so that one bad pose stays one bad sample. The faster one is
 * interpolated, but never across an unseen stretch.
 */
function distanceBetween(a: Track, b: Track): Track {
  const [slow, fast] = a.period >= b.period ? [a, b] : [b, a];
  const time = new Float64Array(slow.time.length);
  const distance = new Float64Array(slow.time.length);
  const [slowX, slowY, slowZ] = slow.columns;
  const [fastX, fastY, fastZ] = fast.columns;
  let count = 0;
  for (let i = 0, after = 0; i < slow.time.length; i++) {
    const moment = slow.time[i];
    while (after < fast.time.length && fast.time[after] < moment) after++;
    if (after === fast.time.length) break;
    const exact = fast.time[after] === moment;
    if (!exact && (after === 0 || unseenBefore(fast, after))) continue;
    const before = exact ? after : after - 1;
    const share = exact ? 0 : (moment - fast.time[before]) / (fast.time[after] - fast.time[before]);
    const x = fastX[before] + share * (fastX[after] - fastX[before]) - slowX[i];
    const y = fastY[before] + share * (fastY[after] - fastY[before]) - slowY[i];
    const z = fastZ[before] + share * (fastZ[after] - fastZ[before]) - slowZ[i];
    time[count] = moment;
    distance[count++] = Math.sqrt(x * x + y * y + z * z);
  }
  return makeTrack(time.subarray(0, count), [distance.subarray(0, count)]);
}

export const isClosed = ({ columns: [command] }: Track, index: number): boolean => command[index] > 0.5;

/**
 * A command that is logged only when it changes, and starts with "close", was "open" until then. So was one that sets in
 * after the width does. Only a command that is sampled along with the width can show that a log starts closed.
 */
function withFirstOpen(command: Track, width: Track): Track {
  const { time, columns, period } = command;
  if (!isClosed(command, 0) || !(time[0] <= width.time[width.time.length - 1])) return command;
  const isSampled = isClosed(command, 1) && isClosed(command, 2) && time[0] - width.time[0] <= 2 * (time[1] - time[0]);
  if (isSampled) return command;
  return { time: concat([[Math.min(time[0], width.time[0])], time]), columns: [concat([[0], columns[0]])], period };
}

export function readingsOf({ channels }: SensorLog, episode: number): Readings {
  const position = (body: Body): Track =>
    trackOf(
      AXES.map((axis) => channels[`${body}_${axis}`]),
      episode,
    );
  const [object, goal, hand] = [position("object"), position("goal"), position("hand")];
  const width = trackOf([channels.gripper_width], episode);
  const command = withFirstOpen(trackOf([channels.gripper_command], episode), width);
  return { object, goal, hand, width, command, widthNoise: noiseOf(width), reach: distanceBetween(object, hand) };
}
