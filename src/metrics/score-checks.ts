import { countBelow, countUpTo, gather, thin } from "../basics/arrays";
import type { Series } from "../run/series";
import type { Cohort, CohortTask } from "./cohort";
import { countPairs } from "./placements";
import { firstSample, isScore, type Scorer } from "./scorer";

// A check that reads every sample stops at the first one that disproves it, so a normal monitor costs little.

const membersOf = ({ failures, successes }: CohortTask): number[] => [...failures, ...successes];

export function isConstant({ start, stop, value }: Series, episodes: Iterable<number>): boolean {
  let only = Number.NaN;
  for (const e of episodes) {
    for (let i = start[e]; i < stop[e]; i++) {
      if (Number.isNaN(only)) only = value[i];
      else if (value[i] !== only && isScore(value[i])) return false;
    }
  }
  return true;
}

export const isConstantInEachTask = (series: Series, cohort: Cohort): boolean =>
  cohort.tasks.every((task) => isConstant(series, membersOf(task)));

/**
 * How many of an episode's scores agree with the reference episode's, or null if one does not. At a shared time they
 * must be equal, and between two of the reference's times they must lie between its two scores.
 */
function countAgreeing({ start, stop, time, value }: Series, reference: number[], e: number): number | null {
  let [count, r] = [0, 0];
  for (let i = start[e]; i < stop[e]; i++) {
    while (r < reference.length && time[reference[r]] < time[i]) r++;
    if (r === reference.length) break;
    const shared = time[reference[r]] === time[i];
    if (!isScore(value[i]) || (r === 0 && !shared)) continue;
    const [before, after] = [value[reference[shared ? r : r - 1]], value[reference[r]]];
    if (value[i] < Math.min(before, after) || value[i] > Math.max(before, after)) return null;
    count++;
  }
  return count;
}

/** Whether, in every task, the longest episode's scores foretell all the others' from the time alone. */
export function isFunctionOfTime(series: Series, cohort: Cohort): boolean {
  let evidence = 0;
  for (const task of cohort.tasks) {
    const reference: number[] = [];
    for (let i = series.start[task.longest]; i < series.stop[task.longest]; i++) {
      if (isScore(series.value[i])) reference.push(i);
    }
    const varies = !isConstant(series, [task.longest]);
    for (const e of membersOf(task)) {
      const count = e === task.longest ? 0 : countAgreeing(series, reference, e);
      if (count === null) return false;
      if (varies) evidence += count;
    }
  }
  return evidence >= 10;
}

/** Spearman's correlation within groups; NaN if either side is constant, or with under 30 points. */
function rankCorrelation(groups: [Float64Array, Float64Array][]): number {
  let [xy, xx, yy, count] = [0, 0, 0, 0];
  for (const group of groups) {
    const [x, y] = group.map((values) => {
      const sorted = values.toSorted();
      return values.map((value) => countBelow(sorted, value) + countUpTo(sorted, value) - values.length);
    });
    for (let i = 0; i < x.length; i++) {
      xy += x[i] * y[i];
      xx += x[i] ** 2;
      yy += y[i] ** 2;
    }
    count += x.length - 1;
  }
  return count < 30 ? Number.NaN : xy / Math.sqrt(xx * yy);
}

/** How closely the score follows the clock, on up to 300 samples from across the run. */
export function correlationWithTime({ start, stop, time, value }: Series, cohort: Cohort): number {
  const episodes = thin(cohort.members, 200);
  const samples = new Set<number>();
  for (let draw = 0; draw < 300; draw++) {
    const e = episodes[draw % episodes.length];
    // Multiples of the golden ratio spread evenly and never fall in step with the episodes.
    const i = start[e] + Math.floor(((draw * 0.6180339887) % 1) * (stop[e] - start[e]));
    if (i < stop[e] && isScore(value[i])) samples.add(i);
  }
  return rankCorrelation([[gather([...samples], (i) => time[i]), gather([...samples], (i) => value[i])]]);
}

/** How closely a success's peak, taken while all of its task's successes still run, follows its length. */
export function correlationWithLength(scorer: Scorer, { tasks, episodes: { end } }: Cohort): number {
  return rankCorrelation(
    thin(tasks, 20).flatMap(({ successes, shortestSuccess }): [Float64Array, Float64Array][] => {
      if (shortestSuccess === null) return [];
      const some = thin(successes, 50);
      return [[gather(some, (e) => end[e]), gather(some, (e) => scorer.peak(e, end[shortestSuccess]))]];
    }),
  );
}

/** Whether first scores alone sort the outcomes perfectly in every task, where luck would do so under 1% of the time. */
export function separatesFromTheStart(series: Series, cohort: Cohort): boolean {
  const first = (e: number): number => series.value[firstSample(series, e, isScore)] ?? -Infinity;
  const aucs = new Set<number>();
  let luck = 2;
  for (const { failures, successes } of cohort.ranked) {
    const { wins, pairs } = countPairs({ failures: gather(failures, first), successes: gather(successes, first) });
    if (aucs.add(wins / pairs).size > 1 || (wins > 0 && wins < pairs)) return false;
    for (let k = 1; k <= failures.length; k++) luck *= k / (successes.length + k);
  }
  return luck < 0.01;
}

/** Whether every success ends on one score and every failure on another, as a reward or a label does. */
export function endsOnTheOutcome({ start, stop, value }: Series, { failures, successes }: Cohort): boolean {
  const last = (e: number): number => value.subarray(start[e], stop[e]).findLast(isScore) ?? Number.NaN;
  const [bad, good] = [failures, successes].map((episodes) => {
    const score = episodes.length >= 3 ? last(episodes[0]) : Number.NaN;
    return episodes.every((e) => last(e) === score) ? score : Number.NaN;
  });
  return isScore(bad) && isScore(good) && bad !== good;
}

export function countUnscored(series: Series, episodes: Int32Array, cutoff: number): number {
  return episodes.filter((e) => !(series.time[firstSample(series, e, isScore)] <= cutoff)).length;
}
