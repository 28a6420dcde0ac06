import { type Episodes, SPLITS, type Split } from "./episodes";

const KINDS = [...SPLITS, "excluded"] as const;

export interface TaskTally {
  task: string;
  title: string | null;
  split: Split | "excluded";
  successes: number;
  failures: number;
  /** The least and the greatest end. */
  ends: [number, number];
}

/** Episodes by task, split and outcome, as they were read and before any filter. */
export function tallyEpisodes({ count, task, split, failed, end, taskNames, taskTitles }: Episodes): TaskTally[] {
  const tallies = new Map<number, TaskTally>();
  for (let e = 0; e < count; e++) {
    const key = task[e] * KINDS.length + split[e];
    const names = { task: taskNames[task[e]], title: taskTitles[task[e]], split: KINDS[split[e]] };
    const tally = tallies.get(key) ?? { ...names, successes: 0, failures: 0, ends: [end[e], end[e]] };
    tally[failed[e] ? "failures" : "successes"]++;
    tally.ends = [Math.min(tally.ends[0], end[e]), Math.max(tally.ends[1], end[e])];
    tallies.set(key, tally);
  }
  return [...tallies].sort(([a], [b]) => a - b).map(([, tally]) => tally);
}
