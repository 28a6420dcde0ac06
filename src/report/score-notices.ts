import { counted, formatCount } from "../formats/counts";
import { quote } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import { type Cohort, cohortOf } from "../metrics/cohort";
import * as checks from "../metrics/score-checks";
import { type Scorer, scorerOf } from "../metrics/scorer";
import type { RankingWindow, WindowSettings } from "../metrics/settings";
import { cutoffOf } from "../metrics/windows";
import type { Run } from "../run/run";
import type { Series } from "../run/series";
import { formatFigure } from "./format";
import type { ReportNotice } from "./report-types";

/** Running sums of honest scores reach about 0.95 against the clock. */
const NEARLY_PERFECT = 0.99;
const MANY_UNSCORED = 0.1;

/** A code, and the words that follow the monitor's name. */
type Finding = [string, string];

/** Only the first finding is given, since it would also cause the later ones. */
function suspicion(scorer: Scorer, score: Series, cohort: Cohort): Finding | null {
  if (checks.isConstant(score, cohort.members)) {
    const unscored = checks.countUnscored(score, cohort.members, Infinity) === cohort.members.length;
    return [
      "constant-monitor",
      `${unscored ? "has no score" : "has one and the same score"} in every test episode. Check its column.`,
    ];
  }
  if (cohort.ranked.length > 0 && checks.isConstantInEachTask(score, cohort)) {
    return ["constant-monitor", "never changes within a task. It can tell tasks apart, but not a task's episodes."];
  }
  // An alarm time is held as one step from 0 to 1, which says nothing of how a score moves with the clock.
  const isSampled = !scorer.monitor?.definition.alarmTime;
  if (isSampled && checks.isFunctionOfTime(score, cohort)) {
    return ["function-of-time", "is a function of elapsed time: a task's episodes all score alike at the same moment."];
  }
  const leak = "Check that it was not computed from the outcome: no window removes such a leak.";
  if (checks.separatesFromTheStart(score, cohort)) {
    return ["function-of-outcome", `tells every failure from every success by its very first score. ${leak}`];
  }
  if (checks.endsOnTheOutcome(score, cohort)) {
    return ["function-of-outcome", `ends on one value in every success and on another in every failure. ${leak}`];
  }
  const withLength = checks.correlationWithLength(scorer, cohort);
  if (Math.abs(withLength) >= NEARLY_PERFECT) {
    const finding = `foretells how long each success will last (rank correlation ${formatFigure(withLength)})`;
    return [
      "function-of-length",
      `${finding}. Check that it was not computed from the episode's length: no window removes such a leak.`,
    ];
  }
  const withTime = checks.correlationWithTime(score, cohort);
  if (isSampled && Math.abs(withTime) >= NEARLY_PERFECT) {
    const finding = `follows elapsed time almost exactly (rank correlation ${formatFigure(withTime)})`;
    return ["follows-time", `${finding}, so its alarms are much like the timer's.`];
  }
  return null;
}

function unscoredInWindow(score: Series, cohort: Cohort, name: RankingWindow): Finding | null {
  const [unscored, total] = [0, 1].map(() => ({ failures: 0, successes: 0 }));
  for (const task of cohort.ranked) {
    for (const outcome of ["failures", "successes"] as const) {
      unscored[outcome] += checks.countUnscored(score, task[outcome], cutoffOf(cohort, task, name) ?? Infinity);
      total[outcome] += task[outcome].length;
    }
  }
  // By outcome: failures are often few, and losing a third of them matters however many successes there are.
  const many = (outcome: "failures" | "successes"): boolean => unscored[outcome] / total[outcome] >= MANY_UNSCORED;
  if (!many("failures") && !many("successes")) return null;
  const failures = `${formatCount(unscored.failures)} of ${counted(total.failures, "failure")}`;
  const successes = `${formatCount(unscored.successes)} of ${counted(total.successes, "success")}`;
  const effect = "Those episodes rank lowest and tie with each other.";
  return ["unscored-episodes", `has no score inside the window in ${failures} and ${successes}. ${effect}`];
}

const suspicions = createCache<Finding | null>(2);
const gaps = createCache<Finding | null>(8);

/** Warnings about scores that would make a monitor's figures mislead. */
export function scoreNotices(run: Run, settings: WindowSettings, monitor: string): ReportNotice[] {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
  const score = scorer.monitor?.score;
  if (!score) return [];
  return [
    suspicions(scorer, cohort.key, () => suspicion(scorer, score, cohort)),
    gaps(scorer, cohort.key + settings.window, () => unscoredInWindow(score, cohort, settings.window)),
  ]
    .filter((finding) => finding !== null)
    .map(([code, words]) => ({ code, level: "warning", monitor, message: `The monitor ${quote(monitor)} ${words}` }));
}
