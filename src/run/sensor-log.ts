import type { Series } from "./series";

export const BODIES = ["object", "goal", "hand"] as const;
export const AXES = ["x", "y", "z"] as const;
export type Body = (typeof BODIES)[number];
export type SensorChannel = `${Body}_${(typeof AXES)[number]}` | "gripper_width" | "gripper_command";

export const SENSOR_CHANNELS: SensorChannel[] = [
  ...BODIES.flatMap((body) => AXES.map((axis) => `${body}_${axis}` as const)),
  "gripper_width",
  "gripper_command",
];

/**
 * Readings on the episode's clock, each channel at its own rate. A body's three axes share their ranges and times.
 * An unseen tag is NaN or, in a log with a row per detection, a gap between samples.
 */
export interface SensorLog {
  files: string[];
  channels: Partial<Record<SensorChannel, Series>>;
}
