import { countBelow } from "../basics/arrays";
import type { RuleLimits } from "./limits";
import type { Track } from "./track";

/** How many holds to each side the trend is taken over. */
const REACH = 2;
/** A line fits if what is left over is within this many deviations of the noise. */
const FIT = 2;

/**
 * Noise can make slowly closing fingers look steady for one hold. They are still closing if a straight line fits the
 * readings well to both sides of `moment`, and falls by more than `steadyWidth` in a hold.
 */
export function isCreeping(width: Track, noise: number, moment: number, { hold, steadyWidth }: RuleLimits): boolean {
  const [from, to] = [-1, 1].map((side) => countBelow(width.time, moment + side * REACH * hold));
  const count = to - from;
  if (count < 3) return false;
  let [t, w, tt, tw, ww] = [0, 0, 0, 0, 0];
  for (let i = from; i < to; i++) {
    const time = width.time[i] - moment;
    const value = width.columns[0][i];
    t += time;
    w += value;
    tt += time * time;
    tw += time * value;
    ww += value * value;
  }
  const covariance = tw - (t * w) / count;
  const slope = covariance / (tt - (t * t) / count);
  const leftOver = (ww - (w * w) / count - slope * covariance) / count;
  return -slope * hold > steadyWidth && leftOver <= (FIT * noise) ** 2;
}
