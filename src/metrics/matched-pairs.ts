import { concat, countBelow, distinct, gather } from "../basics/arrays";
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

  // One side of every pair is a final peak, so a running peak matters only by where it falls among those.
  const finals = distinct(gather(members, (e) => scorer.peak(e, end[e])));
  const levelOf = (peak: number): number => {
    const below = countBelow(finals, peak);
    return 2 * below + Number(finals[below] === peak);
  };
  const ends = distinct(gather(members, (e) => end[e]));
  const [running, ended] = [0, 1].map(() => [0, 1].map(() => new Tally(2 * finals.length + 1)));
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
      const [e, own] = [members[i], Number(i < m)];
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
  return finish(ties);
}
