import { monitorAlarms } from "../../report/alarms";
import { comparison } from "../../report/comparisons";
import { verdictOf } from "../../report/primary-test";
import { overallRanking } from "../../report/rankings";
import { makeRun } from "../../run/testing/make-run";
import { failure, seeded, settingsWith, success } from "./runs";

export const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i));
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

export const holds = (interval, truth) => Number(interval[0] <= truth && truth <= interval[1]);

/** How often the interval of a difference holds the true one. `other` is a second monitor's AUC, or the timer. */
export function differenceCoverage(failures, auc, other, runs) {
  const { normal } = seeded(4);
  const episode = (failed) => {
    // Half of the two monitors' variance is shared.
    const shared = normal();
    const peak = (own) => [(failed ? SHIFTS[own] : 0) + (shared + normal()) / Math.SQRT2];
    return { failed, scores: { m: peak(auc), n: peak(other === "timer" ? 0.5 : other) } };
  };
  const [second, truth] = other === "timer" ? [other, auc - 0.5] : ["n", auc - other];
  return mean(
    repeat(runs, () => holds(comparison(suite(failures, episode), settingsWith(), "m", second).interval, truth)),
  );
}

/**
 * Two tasks of 20 starts, each run `times` times, at a true AUC of 0.7 and a true false-alarm rate of 0.2. `shared` is
 * the start's part of a score's variance. Five starts a task always fail. Gives the coverage of the ranking, of its
 * difference from the timer, and of the rate.
 */
export function clusteredCoverage({ times, shared, declared }, runs) {
  const { normal } = seeded(5);
  const start = (at) => {
    const [failed, own] = [at % 4 === 0, Math.sqrt(shared) * normal()];
    return repeat(times, () => ({
      failed,
      task: String(Math.floor(at / 20)),
      cluster: declared ? at : undefined,
      scores: { m: [(failed ? SHIFTS[0.7] : 0) + own + Math.sqrt(1 - shared) * normal()] },
    }));
  };
  const settings = settingsWith({ thresholds: { m: 0.8416212336 } });
  const held = repeat(runs, () => {
    const run = makeRun(repeat(40, start).flat());
    return [
      holds(overallRanking(run, settings, "m").interval, 0.7),
      holds(comparison(run, settings, "m", "timer").interval, 0.2),
      holds(monitorAlarms(run, settings, "m").alarms.interval, 0.2),
    ];
  });
  return [0, 1, 2].map((figure) => mean(held.map((own) => own[figure])));
}

const usualEnd = (uniform, failed) => (failed ? 16 : 6 + Math.floor(8 * uniform()));
const everyStep = (end) => repeat(end + 1, (step) => step);

/** Logs that could flatter a monitor which knows nothing. Each gives an episode's sampling times. */
export const LOGS = {
  "Failures run to the limit": { times: (uniform, failed) => everyStep(usualEnd(uniform, failed)) },
  "Failures end early": {
    times: (uniform, failed) => everyStep(failed ? 1 + Math.floor(9 * uniform()) : usualEnd(uniform, false)),
  },
  "Fixed lengths": { times: () => everyStep(12) },
  "Uneven sampling": {
    times: (uniform, failed) => everyStep(usualEnd(uniform, failed)).map((step) => step + 0.8 * uniform()),
  },
  "Rollouts copied five times": { times: (uniform, failed) => everyStep(usualEnd(uniform, failed)), copies: 5 },
};

/** Three tasks of 30 rollouts, 8 of which fail, scored by pure noise and by a noisy clock. */
function uninformed({ times: timesOf, copies = 1 }, { uniform, normal }) {
  const rollout = (at) => {
    const failed = at % 30 < 8;
    const times = timesOf(uniform, failed);
    const scores = { noise: times.map(normal), clock: times.map((time) => time + normal()) };
    return repeat(copies, () => ({ failed, times, scores, task: String(Math.floor(at / 30)), cluster: at }));
  };
  return makeRun(repeat(90, rollout).flat());
}

/** How often noise, and then the clock, pass each of the checks. */
export function wins(log, checks, runs) {
  const random = seeded(6);
  const won = repeat(runs, () => {
    const run = uninformed(log, random);
    return checks.flatMap((passes) => ["noise", "clock"].map((name) => Number(passes(run, name))));
  });
  return won[0].map((_, column) => mean(won.map((own) => own[column])));
}

export const isBetter = (window) => (run, name) =>
  verdictOf(comparison(run, settingsWith({ window }), name, "timer"), 0.05) === "better";

export const isSooner = (changes) => (run, name) => monitorAlarms(run, settingsWith(changes), name).timing.p < 0.05;

/** Noise summed over time, while successes stop early and failures run on: a high score that knows nothing. */
function drifting({ uniform, normal }, failed, scale = 1) {
  let sum = 0;
  const scores = repeat(failed ? 12 : 4 + Math.floor(6 * uniform()), () => {
    sum += scale * Math.abs(normal());
    return sum;
  });
  return failed ? failure(scores) : success(scores);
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
