import { concat, countBelow, countUpTo, distinct, firstPassing, gather, groupBy } from "../basics/arrays";
import type { Series } from "../run/series";
import type { Outcomes } from "./cohort";
import { type Placements, toPlacements } from "./placements";
import type { Scorer } from "./scorer";

/** Counts of episodes by level, in a Fenwick tree. */
class Tally {
  readonly at: Int32Array;
  private readonly tree: Int32Array;

  constructor(levels: number) {
    this.at = new Int32Array(levels);
    this.tree = new Int32Array(levels + 1);
  }

  add(level: number, count: number): void {
    this.at[level] += count;
    for (let i = level + 1; i < this.tree.length; i += i & -i) this.tree[i] += count;
  }

  /** Those below the level, and half of those at it. */
  beatenBy(level: number): number {
    let count = this.at[level] / 2;
    for (let i = level; i > 0; i -= i & -i) count += this.tree[i];
    return count;
  }
}

/** One side of every pair is among `peaks`, so the other matters only by where it falls among those. */
function levelsAmong(peaks: Float64Array): { count: number; levelOf(peak: number): number } {
  const sorted = distinct(peaks);
  return {
    count: 2 * sorted.length + 1,
    levelOf(peak) {
      const below = countBelow(sorted, peak);
      return 2 * below + Number(sorted[below] === peak);
    },
  };
}

/** A task's episodes, of which the first `m` failed, and how many of the other outcome each is above. */
interface Contest {
  members: Int32Array;
  m: number;
  beaten: Float64Array;
}

/** An episode that ends on a new peak. `at` is its position among the members. */
interface Ender {
  at: number;
  end: number;
  samples: number;
  peak: number;
  peakBefore: number;
}

/** An episode that is one sample behind the enders from `from` up to, but not including, `to`. */
interface Rival {
  at: number;
  from: number;
  to: number;
  peak: number;
}

/** Replaces each ender's peak by the one before it, against its rivals. Returns the change in the count of ties. */
function replay({ m, beaten }: Contest, enders: Ender[], rivals: Rival[]): number {
  const { count, levelOf } = levelsAmong(new Float64Array(enders.flatMap((own) => [own.peak, own.peakBefore])));
  // Each ender so far counts +1 in `exchanged` at its peak before, and -1 at its last.
  const [waiting, exchanged] = [0, 1].map(() => [0, 1].map(() => new Tally(count)));
  const levels = rivals.map(({ peak }) => levelOf(peak));
  const [entering, leaving] = [
    groupBy(rivals.keys(), (r) => rivals[r].from),
    groupBy(rivals.keys(), (r) => rivals[r].to),
  ];
  // A rival gains the difference between what the enders so far would give it on leaving and on entering.
  const pass = (passing: number[] | undefined, sign: 1 | -1): void => {
    for (const r of passing ?? []) {
      const { at } = rivals[r];
      const own = Number(at < m);
      waiting[own].add(levels[r], sign);
      beaten[at] -= sign * exchanged[1 - own].beatenBy(levels[r]);
    }
  };
  let ties = 0;
  enders.forEach(({ at, peak, peakBefore }, step) => {
    pass(entering.get(step), 1);
    const [own, last, before] = [Number(at < m), levelOf(peak), levelOf(peakBefore)];
    beaten[at] += waiting[1 - own].beatenBy(before) - waiting[1 - own].beatenBy(last);
    ties += waiting[1 - own].at[before] - waiting[1 - own].at[last];
    exchanged[own].add(last, -1);
    exchanged[own].add(before, 1);
    pass(leaving.get(step + 1), -1);
  });
  return ties;
}

/**
 * An episode that ends has just been sampled, while its rival's next sample may be a moment away. Where that leaves it
 * exactly one sample ahead, its last is left out. Returns the change in the count of ties.
 */
function dropExtraSamples(contest: Contest, scorer: Scorer, { start, stop, time }: Series, end: Float64Array): number {
  const peakOfFirst = (e: number, samples: number): number =>
    samples > 0 ? scorer.peak(e, time[start[e] + samples - 1]) : -Infinity;
  const all = Array.from(contest.members, (e, at): Ender => {
    const samples = firstPassing(start[e], stop[e], (i) => time[i] > end[e]) - start[e];
    return { at, end: end[e], samples, peak: peakOfFirst(e, samples), peakBefore: peakOfFirst(e, samples - 1) };
  });
  const rising = all.filter(({ peak, peakBefore }) => peak > peakBefore).sort((a, b) => a.end - b.end);
  const mostSampled = all.toSorted((a, b) => b.samples - a.samples);
  let ties = 0;
  for (const [samples, enders] of groupBy(rising, (own) => own.samples)) {
    const ends = enders.map((own) => own.end);
    const rivals: Rival[] = [];
    for (const other of mostSampled) {
      if (other.samples < samples - 1) break;
      const e = contest.members[other.at];
      const next = start[e] + samples - 1;
      const to = other.samples >= samples ? countBelow(ends, time[next]) : countUpTo(ends, other.end);
      const from = to > 0 && samples > 1 ? countBelow(ends, time[next - 1]) : 0;
      if (from < to) rivals.push({ at: other.at, from, to, peak: peakOfFirst(e, samples - 1) });
    }
    if (rivals.length > 0) ties += replay(contest, enders, rivals);
  }
  return ties;
}

/**
 * Each pair is compared at the end of its shorter episode. Rather than visit every pair, this sweeps through the ends:
 * an episode that ends meets all that still run at once, and one that runs on collects its results whenever its peak
 * rises. The cost is (episodes + rises) × log(episodes).
 */
export function placeMatched(scorer: Scorer, task: Outcomes, end: Float64Array): Placements {
  const members = new Int32Array(concat([task.failures, task.successes]));
  const m = task.failures.length;
  const beaten = new Float64Array(members.length);
  const finish = (ties: number): Placements =>
    toPlacements({ failures: beaten.subarray(0, m), successes: beaten.subarray(m) }, ties);
  if (scorer.monitor === null) {
    // Two clocks read the same at any one moment.
    beaten.fill(task.successes.length / 2, 0, m).fill(m / 2, m);
    return finish(m * task.successes.length);
  }

  const { count, levelOf } = levelsAmong(gather(members, (e) => scorer.peak(e, end[e])));
  const ends = distinct(gather(members, (e) => end[e]));
  const [running, ended] = [0, 1].map(() => [0, 1].map(() => new Tally(count)));
  const [rising, ending] = [0, 1].map(() => Array.from(ends, (): number[] => []));
  const level = new Int32Array(members.length);
  members.forEach((e, i) => {
    running[Number(i < m)].add(0, 1);
    rising[0].push(i);
    ending[countBelow(ends, end[e])].push(i);
  });

  let ties = 0;
  ends.forEach((now, step) => {
    for (const i of rising[step].splice(0)) {
      const e = members[i];
      const own = Number(i < m);
      const peak = scorer.peak(e, now);
      const next = levelOf(peak);
      beaten[i] += ended[1 - own].beatenBy(level[i]) - ended[1 - own].beatenBy(next);
      running[own].add(level[i], -1);
      running[own].add(next, 1);
      level[i] = next;
      const nextRise = scorer.firstAbove(e, peak);
      if (nextRise <= end[e]) rising[countBelow(ends, nextRise)].push(i);
    }
    for (const i of ending[step]) {
      const own = Number(i < m);
      beaten[i] += ended[1 - own].beatenBy(level[i]) + running[1 - own].beatenBy(level[i]);
      ties += running[1 - own].at[level[i]];
      running[own].add(level[i], -1);
      ended[own].add(level[i], 1);
    }
  });
  return finish(ties + dropExtraSamples({ members, m, beaten }, scorer, scorer.monitor.score, end));
}
