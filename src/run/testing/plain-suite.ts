import { LAYOUTS } from "./layouts";

// A suite whose figures can be counted by hand: every episode has three samples, so no cutoff matters.

/** Six episodes for each task, of which every third fails. The scores follow from `seed`. */
export const plainSuite = (seed = 0, tasks = ["lift", "push"], idOf = String) =>
  tasks.flatMap((task, k) =>
    [0, 1, 2, 3, 4, 5].map((e) => ({
      task,
      episode: idOf(e),
      success: e % 3 !== 0,
      scores: { risk: [0, 1, 2].map((t) => Math.round(1000 * Math.sin(7 * seed + (18 * k + 3 * e + t) ** 2)) / 100) },
    })),
  );

export const logOf = (episodes) => LAYOUTS["long CSV"](episodes)["log.csv"];

/** The share of a task's pairs in which the failure peaks higher. A `sign` of -1 makes low scores the bad ones. */
export function countedAuc(episodes, sign = 1) {
  const peak = ({ scores }) => Math.max(...scores.risk.map((score) => sign * score));
  const wins = episodes.flatMap((a) =>
    episodes
      .filter((b) => !a.success && b.success && a.task === b.task)
      .map((b) => (Math.sign(peak(a) - peak(b)) + 1) / 2),
  );
  return wins.reduce((total, win) => total + win, 0) / wins.length;
}
