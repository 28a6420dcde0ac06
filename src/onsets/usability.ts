import { countBelow } from "../basics/arrays";
import { BODIES, type SensorLog } from "../run/sensor-log";
import { isClosed, type Readings } from "./readings";
import { median, probe, quantile, type Track } from "./track";

/** Why an episode's sensors can mark nothing. */
export type Unusable = "no-readings" | "no-overlap" | "width-unit" | "position-unit";

/** In metres: no gripper opens so far, and no scene within an arm's reach is so large. */
export const WIDEST_GRIPPER = 0.5;
export const LARGEST_SCENE = 10;
/** A log is out of step with its episode if it lasts less than half as long, or over ten times as long. */
const USUAL_COVERAGE = [0.5, 10];

const spread = (values: Float64Array): Float64Array => probe(values.length, (i) => values[i]);

function overlaps({ time }: Track, end: number, start = 0): boolean {
  return time[countBelow(time, start)] <= end;
}

/** Fingers that close on anything lose at least this share of their width. */
const NARROWING = 0.2;

function fingersMove({ width, widthNoise }: Readings): boolean {
  const widths = spread(width.columns[0]);
  const [narrow, wide] = [0.02, 0.98].map((share) => quantile(widths, share));
  return wide - narrow > NARROWING * wide + 4 * widthNoise;
}

/** The fingers move though no grasp is commanded, so the lack of an event is the log's doing and no stall. */
export function lacksGrasp(readings: Readings): boolean {
  const { command } = readings;
  return (
    !command.time.some((_, i) => i > 0 && isClosed(command, i) && !isClosed(command, i - 1)) && fingersMove(readings)
  );
}

/** From distances and heights, never from x and y alone: a frame's origin may be far away. */
function sceneSize(readings: Readings): number {
  const seen = BODIES.map((body) => readings[body]).filter(({ time }) => time.length > 0);
  const places = seen.map(({ columns }) => columns.map((values) => median(spread(values))));
  const distances = places.flatMap((a) => places.map((b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2])));
  return Math.max(0, ...distances, ...places.map((place) => Math.abs(place[2])));
}

/** Every rule starts from a grasp. */
export const hasGripper = ({ channels }: SensorLog): boolean =>
  Boolean(channels.gripper_width && channels.gripper_command);

export function whyUnusable(readings: Readings, end: number): Unusable | null {
  const { width, command } = readings;
  // A command that is logged only when it changes has no reading in an episode whose fingers never move.
  if (width.time.length === 0 || (command.time.length === 0 && fingersMove(readings))) return "no-readings";
  // The goal stands still and a command lasts, so a reading from outside the episode serves as well as one inside it.
  const timed = [width, readings.object, readings.hand].filter(({ time }) => time.length > 0);
  if (!timed.every((track) => overlaps(track, end))) return "no-overlap";
  if (command.time.length > 0 && !overlaps(command, width.time[width.time.length - 1], -end)) return "no-overlap";
  if (quantile(spread(width.columns[0]), 0.9) > WIDEST_GRIPPER) return "width-unit";
  return sceneSize(readings) > LARGEST_SCENE ? "position-unit" : null;
}

/** Usable, but the log was cut short or its times are in another unit. */
export function outOfStep({ width: { time } }: Readings, end: number): boolean {
  const coverage = time[time.length - 1] / end;
  return end > 0 && (coverage < USUAL_COVERAGE[0] || coverage > USUAL_COVERAGE[1]);
}
