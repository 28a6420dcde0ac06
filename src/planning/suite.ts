// One simulated suite, reduced to what the primary test reads. The report gets there through a run, its cohort and
// its clusters; a plan needs thousands of suites a second, so it sums lone episodes in place. A test holds the two equal.

import type { Weighting } from "../metrics/settings";
import { unbiased } from "../metrics/spread";
import { type Draws, probit } from "./draws";
import type { World } from "./world";

export interface Suite {
  aucs: [number, number];
  /** Of the first AUC, of the second, and of their difference. */
  variances: [number, number, number];
  /** These three are as in a `Spread`. */
  floor: number;
  fewest: number;
  heaviestPair: number;
}

/** Over the episodes of one outcome, with share s and placements a and b: Σs², and that times a, b, a², b² and ab. */
class Moments {
  count = 0;
  s = 0;
  private a = 0;
  private b = 0;
  private aa = 0;
  private bb = 0;
  private ab = 0;

  add(share: number, a: number, b: number): void {
    const s = share * share;
    this.count++;
    this.s += s;
    this.a += s * a;
    this.b += s * b;
    this.aa += s * a * a;
    this.bb += s * b * b;
    this.ab += s * a * b;
  }

  /** Their part in the variance of x times the first AUC plus y times the second, whose value is `centre`. */
  variance(x: number, y: number, centre: number): number {
    const squares = x * x * this.aa + y * y * this.bb + 2 * x * y * this.ab;
    return unbiased(this.count) * Math.max(0, squares - 2 * centre * (x * this.a + y * this.b) + centre ** 2 * this.s);
  }
}

const BINS = 1024;
const [failuresUpTo, successesUpTo] = [new Int32Array(BINS + 1), new Int32Array(BINS + 1)];

/** Peaks lie within 10 deviations of 0. Bins this narrow move an AUC by less than 0.0001 on average. */
const binOf = (peak: number): number => Math.min(Math.max((peak * 50 + BINS / 2) | 0, 1), BINS);

/** As `countWins`, in linear time. Peaks in one bin tie. */
function countWinsByBin(peaks: Float64Array, m: number, size: number, wins: Float64Array): number {
  failuresUpTo.fill(0);
  successesUpTo.fill(0);
  for (let e = 0; e < size; e++) (e < m ? failuresUpTo : successesUpTo)[binOf(peaks[e])]++;
  for (let bin = 1; bin <= BINS; bin++) {
    failuresUpTo[bin] += failuresUpTo[bin - 1];
    successesUpTo[bin] += successesUpTo[bin - 1];
  }
  let total = 0;
  for (let e = 0; e < size; e++) {
    const bin = binOf(peaks[e]);
    const others = e < m ? successesUpTo : failuresUpTo;
    const under = (others[bin - 1] + others[bin]) / 2;
    wins[e] = e < m ? under : m - under;
    if (e < m) total += under;
  }
  return total;
}

/** Turns a task's peaks, its m failures first, into the pairs that each episode's failure wins. Gives their sum. */
function countWins(peaks: Float64Array, m: number, size: number, wins: Float64Array): number {
  if (m * (size - m) > 2 * size + BINS / 2) return countWinsByBin(peaks, m, size, wins);
  wins.fill(0, m, size);
  let total = 0;
  for (let f = 0; f < m; f++) {
    const peak = peaks[f];
    let own = 0;
    for (let s = m; s < size; s++) {
      const won = Number(peak > peaks[s]);
      own += won;
      wins[s] += won;
    }
    wins[f] = own;
    total += own;
  }
  return total;
}

/** Takes a suite task by task. Fill `peaks`, failures first, and call `addTask`. */
export class SuiteSums {
  private readonly failures = new Moments();
  private readonly successes = new Moments();
  private readonly weighted = [0, 0];
  private weights = 0;
  private heaviestPair = 0;

  /** With peaks of one monitor, the other is the timer. */
  constructor(
    private readonly weighting: Weighting,
    private readonly peaks: Float64Array[],
    private readonly wins: Float64Array[],
  ) {}

  addTask(m: number, n: number): void {
    const { peaks, wins } = this;
    const [pairs, hasRival] = [m * n, peaks.length > 1];
    const weight = this.weighting === "pairs" ? pairs : 1;
    this.weights += weight;
    this.heaviestPair = Math.max(this.heaviestPair, weight / pairs);
    this.weighted[0] += (weight * countWins(peaks[0], m, m + n, wins[0])) / pairs;
    this.weighted[1] += hasRival ? (weight * countWins(peaks[1], m, m + n, wins[1])) / pairs : weight / 2;
    for (let e = 0; e < m; e++) this.failures.add(weight / m, wins[0][e] / n, hasRival ? wins[1][e] / n : 0.5);
    for (let e = m; e < m + n; e++) this.successes.add(weight / n, wins[0][e] / m, hasRival ? wins[1][e] / m : 0.5);
  }

  /** Null with no task that has both outcomes. */
  finish(): Suite | null {
    const { failures, successes, weights } = this;
    if (weights === 0) return null;
    const [a, b] = [this.weighted[0] / weights, this.weighted[1] / weights];
    const variance = (x: number, y: number): number =>
      (failures.variance(x, y, x * a + y * b) + successes.variance(x, y, x * a + y * b)) / weights ** 2;
    return {
      aucs: [a, b],
      variances: [variance(1, 0), variance(0, 1), variance(1, -1)],
      floor: weights ** 2 / Math.max(failures.s, successes.s),
      fewest: Math.min(failures.count, successes.count),
      heaviestPair: this.heaviestPair / weights,
    };
  }
}

export interface Size {
  tasks: number;
  episodes: number;
}

/** Simulates suites of one size. Peaks are normal, and a failure's are shifted by what gives the AUC. */
export function suiteSimulator({ tasks, episodes }: Size, weighting: Weighting, monitors: 1 | 2) {
  const peaks = Array.from({ length: monitors }, () => new Float64Array(episodes));
  const wins = peaks.map(() => new Float64Array(episodes));
  const shifts = new Map<number, number>();
  const shiftOf = (auc: number | null): number => {
    if (auc === null) return 0;
    if (!shifts.has(auc)) shifts.set(auc, Math.SQRT2 * probit(auc));
    return shifts.get(auc) as number;
  };
  /** `firstTask` lets suites with fewer tasks than a pilot had take turns at them. */
  return ({ aucs, correlation, failureRate }: World, draws: Draws, firstTask: number): Suite | null => {
    const sums = new SuiteSums(weighting, peaks, wins);
    const [shift, rivalShift, apart] = [shiftOf(aucs[0]), shiftOf(aucs[1]), Math.sqrt(1 - correlation ** 2)];
    for (let task = firstTask; task < firstTask + tasks; task++) {
      const m = draws.binomial(episodes, failureRate(task));
      if (m === 0 || m === episodes) continue;
      for (const own of peaks) draws.fillNormal(own);
      const [first, second] = peaks;
      if (second) {
        for (let e = 0; e < episodes; e++) second[e] = correlation * first[e] + apart * second[e];
        for (let e = 0; e < m; e++) second[e] += rivalShift;
      }
      for (let e = 0; e < m; e++) first[e] += shift;
      sums.addTask(m, episodes - m);
    }
    return sums.finish();
  };
}
