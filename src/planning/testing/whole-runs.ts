// The slow and obvious way to a power: make whole runs under a locked protocol, and count their verdicts.
// It shares no code with the planner, not even its random numbers.

import { seeded } from "../../metrics/testing/runs";
import { registeredRun } from "../../protocol/testing/registered-run";
import { makeRun } from "../../run/testing/make-run";
import { verifyRun } from "../../verify/verify";

/** √2 times the normal quantile of each AUC. */
const SHIFTS = {
  0.5: 0,
  0.53: 0.10645,
  0.6: 0.35829,
  0.65: 0.54493,
  0.7: 0.74161,
  0.75: 0.95387,
  0.8: 1.19023,
  0.85: 1.46574,
  0.9: 1.81239,
};

/** Tasks differ in their scores' level. A success ends at 1 or 2, and a failure at 3 with a spike that no fair window sees. */
export function simulatedEpisodes(
  { normal, uniform },
  { tasks, episodes, failureRate, auc, againstAuc = 0.5, correlation = 0.5 },
) {
  return Array.from({ length: tasks * episodes }, (_, e) => {
    const [task, failed, x, y] = [e % tasks, uniform() < failureRate, normal(), normal()];
    const shared = correlation * x + Math.sqrt(1 - correlation ** 2) * y;
    const peaks = failed ? [x + SHIFTS[auc], shared + SHIFTS[againstAuc]] : [x, shared];
    const after = failed ? [-9, 999] : uniform() < 0.5 ? [-9] : [];
    const [probe, rival] = peaks.map((peak) => [-9, task + peak, ...after]);
    return { task: `t${task}`, failed, scores: { probe, rival } };
  });
}

export function powerOfWholeRuns({ level = 0.05, weighting = "pairs", ...suite }, runs) {
  const random = seeded(1);
  const draft = {
    weighting,
    monitors: [{ name: "probe" }, { name: "rival" }],
    tasks: undefined,
    streams: undefined,
    episodesPerTask: suite.episodes,
    primary: { monitor: "probe", against: suite.againstAuc ? "rival" : "timer", level },
  };
  const { manifest, protocol } = registeredRun({ draft, episodes: [] });
  let better = 0;
  for (let i = 0; i < runs; i++) {
    const run = makeRun(simulatedEpisodes(random, suite), manifest, { protocol });
    if (verifyRun(run).primary?.verdict === "better") better++;
  }
  return better / runs;
}

/** The same suite as the planner takes it. */
export const requestFor = ({ tasks, episodes, level, weighting, ...expected }) => ({
  tasks,
  episodesPerTask: episodes,
  level,
  weighting,
  expected,
});
