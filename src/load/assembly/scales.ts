import { median } from "../../basics/arrays";
import { describeScale } from "../../run/reading-words";
import { ROLE_NAMES } from "../../run/roles";
import { numbersIn } from "../columns";
import type { Proposal } from "../doubt";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";

/** Usual control rates in Hz, and the steps from seconds to their thousandths and back. */
const RATES = [2, 3, 4, 5, 10, 15, 20, 25, 30, 50, 60, 100, 200, 500, 1e3, 1e6, 1e9];
const USUAL_SCALES = [...RATES, ...RATES.map((rate) => 1 / rate)];
const MOST_PROPOSED = 3;

/** The usual scales that are closest to a measured one. */
export const scalesNear = (measured: number): number[] =>
  USUAL_SCALES.toSorted((a, b) => Math.abs(Math.log(a / measured)) - Math.abs(Math.log(b / measured))).slice(0, 2);

/** How many units of the time make one of each other time column that the log has. */
function scalesOfOtherTimes(timelines: Timeline[]): number[] {
  const isTime = new RegExp(`^(?:${ROLE_NAMES.time.join("|")})$|time|sec|step`, "i");
  return timelines.flatMap((timeline) => {
    const { log, start, kept, time } = timeline;
    const long = [...start.keys()].filter((e) => kept[e] - start[e] > 1);
    const others = [...log.table.columns.keys()].filter((name) => isTime.test(name) && !log.roles.time.includes(name));
    return others.flatMap((name) => {
      const at = (place: number): number => numbersIn(log.table, name)[rowAt(timeline, place)];
      const ratios = long.map((e) => (time[kept[e] - 1] - time[start[e]]) / (at(kept[e] - 1) - at(start[e])));
      const ratio = median(new Float64Array(ratios).sort());
      return ratio > 0 && Number.isFinite(ratio) ? [Number(ratio.toPrecision(6))] : [];
    });
  });
}

/**
 * Scales under which every onset lies inside its episode. One that the log itself shows comes first, then those that
 * put onsets on whole steps, then those that put them latest.
 */
export function onsetScales(timelines: Timeline[], stated: [onset: number, end: number][]): Proposal[] {
  const shares = (scale: number): Float64Array =>
    new Float64Array(stated.map(([onset, end]) => (onset * scale) / end)).sort();
  const fits = (scale: number): boolean =>
    scale !== 1 && (shares(scale).at(-1) as number) <= 1.05 && median(shares(scale)) > 0.1;
  const isWhole = (scale: number): number =>
    Number(stated.every(([onset]) => Math.abs(onset * scale - Math.round(onset * scale)) < 0.02));
  const usual = USUAL_SCALES.toSorted((a, b) => isWhole(b) - isWhole(a) || b - a);
  return [...new Set([...scalesOfOtherTimes(timelines), ...usual])]
    .filter(fits)
    .slice(0, MOST_PROPOSED)
    .map((onsetScale) => ({
      label: `In another unit: ${describeScale(onsetScale)}, which puts the median onset ${Math.round(median(shares(onsetScale)) * 100)}% into its episode`,
      change: { onsetScale },
    }));
}
