import { textFiles } from "./page";

/**
 * A run small enough to work out by hand. Each row is an episode: its outcome, onset, and scores at times 0, 1, ...
 * The shortest success ends at 2. Up to then the successes peak at 1, 3 and 5 and the failures at 4 and 6, so a
 * failure is higher in 5 of the 6 pairs: 0.833. Over whole episodes the successes peak at 1, 3 and 7.
 */
const EPISODES = [
  ["s1", 1, "", [0, 1, 1]],
  ["s2", 1, "", [3, 2, 2, 2]],
  ["s3", 1, "", [1, 5, 1, 7]],
  ["f1", 0, 3, [0, 4, 4, 4, 8, 8]],
  ["f2", 0, 1, [1, 1, 6, 6, 6, 9]],
];

/** The same episodes in each of the tasks. */
export function smallTable(tasks = ["reach"], monitor = "risk") {
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = tasks.flatMap((task) =>
    EPISODES.flatMap(([id, success, onset, scores]) =>
      scores.map((score, time) => [quoted(task), id, success, onset, time, score].join()),
    ),
  );
  return [`task,episode,success,onset,time,${quoted(monitor)}`, ...rows, ""].join("\n");
}

export const smallRun = (tasks, monitor) => textFiles({ "steps.csv": smallTable(tasks, monitor) });
