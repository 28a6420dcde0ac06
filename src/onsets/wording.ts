import type { Moment } from "./onsets";

/** Every digit that was logged, without the dust that subtracting a wall clock leaves. */
export const timeText = (time: number): string => String(Number(time.toFixed(6)));

export function momentText({ time, latest }: Moment): string {
  return latest > time ? `${timeText(time)} to ${timeText(latest)}` : timeText(time);
}
