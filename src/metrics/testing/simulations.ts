import { monitorAlarms } from "../../report/alarms";
import { comparison, overallRanking } from "../../report/rankings";
import { makeRun } from "../../run/testing/make-run";
import { failure, seeded, settingsWith, success } from "./runs";

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Failures in each task of 50 episodes. */
export const SUITES = {
  "10 tasks, 15 failures each": repeat(10, () => 15),
  "10 tasks, 1 to 3 failures each": repeat(10, (t) => 1 + (t % 3)),
  "10 tasks, 1 failure each": repeat(10, () => 1),
  "5 tasks, with 30, 3, 2, 1 and 1 failures": [30, 3, 2, 1, 1],
  "1 task, 5 failures": [5],
};

/** Normals a shift apart have an AUC of Φ(shift / √2). */
export const SHIFTS = { 0.5: 0, 0.7: Math.SQRT2 * 0.5244005127, 0.9: Math.SQRT2 * 1.2815515655 };

function suite(failures, episode) {
  return makeRun(failures.flatMap((m, t) => repeat(50, (i) => ({ ...episode(i < m, t), task: String(t) }))));
}

/** How often the ranking's interval holds the true AUC. */
export function coverage(failures, auc, runs) {
  const { normal } = seeded(1);
  const episode = (failed, task) => (failed ? failure([task + SHIFTS[auc] + normal()]) : success([task + normal()]));
  return mean(
    repeat(runs, () => {
      const [low, high] = overallRanking(suite(failures, episode), settingsWith(), "m").interval;
      return Number(low <= auc && auc <= high);
    }),
  );
}

/** Noise summed over time, while successes stop early and failures run on: a high score that knows nothing. */
function drifting({ uniform, normal }, failed, scale = 1) {
  let sum = 0;
  const scores = repeat(failed ? 12 : 4 + Math.floor(6 * uniform()), () => {
    sum += scale * Math.abs(normal());
    return sum;
  });
  return failed ? failure(scores) : success(scores);
}

/** How often a monitor with no signal differs from the timer at p < 0.05, and how often it does so as the better. */
export function falseFindings(failures, name, runs) {
  const random = seeded(2);
  const results = repeat(runs, () =>
    comparison(
      suite(failures, (failed) => drifting(random, failed)),
      settingsWith({ window: name }),
      "m",
      "timer",
    ),
  );
  return {
    different: mean(results.map(({ p }) => Number(p < 0.05))),
    better: mean(results.map(({ p, difference }) => Number(p < 0.05 && difference > 0))),
  };
}

/** The mean false-alarm rate with half of the successes held out, on four tasks whose scores differ in scale. */
export function heldOutRate(changes, runs) {
  const random = seeded(3);
  return mean(
    repeat(runs, (seed) => {
      const run = suite([2, 2, 2, 2], (failed, task) => drifting(random, failed, 1 + task / 4));
      return monitorAlarms(run, settingsWith({ ...changes, holdOut: { share: 0.5, seed } }), "m").alarms.falseAlarmRate;
    }),
  );
}
