import fc from "fast-check";
import { expect, test } from "vitest";
import { manualPolicy } from "../metrics/alarm-policy";
import { cohortOf } from "../metrics/cohort";
import { scorerOf } from "../metrics/scorer";
import { twoSidedP } from "../metrics/student";
import { anyEpisodes, failure, reportOn, SEEDED, seeded, settingsWith, success } from "../metrics/testing/runs";
import { logRankParts, racesOf } from "../metrics/timing";
import { makeRun } from "../run/testing/make-run";

const AT_ONE = { thresholds: { m: 1 } };

/** It ends at `end`, and first scores above 1 at `alarm`. */
const scores = (end, alarm = Infinity) => Array.from({ length: end + 1 }, (_, time) => (time >= alarm ? 2 : 0));
const timingOn = (episodes, changes = AT_ONE) => reportOn(episodes, changes).monitors.m.timing;

test("a worked example", () => {
  // One false alarm, so the timer may have one too: it alarms at 6, the second longest success's end.
  const successes = [success(scores(4, 1)), success(scores(6)), success(scores(8))];
  const failures = [scores(10, 2), scores(10, 6), scores(10, 9), scores(10), scores(5), scores(5, 5)];
  expect(timingOn([...successes, ...failures.map((own) => failure(own))])).toMatchObject({
    failures: 6,
    first: 2,
    timerFirst: 2,
    medianAlarm: 7.5,
    timerMedianAlarm: 6,
    detectionTime: expect.closeTo((0.2 + 0.6 + 0.9 + 1 + 1 + 1) / 6, 12),
    balancedAccuracy: expect.closeTo((4 / 6 + 2 / 3) / 2, 12),
    p: null,
    sooner: false,
  });
});

test("a task with no success is left out of the race, but not of the detection time", () => {
  const alone = failure(scores(4, 1), { task: "b" });
  expect(timingOn([alone])).toBeNull();
  expect(timingOn([alone, success(scores(2)), failure(scores(4))])).toMatchObject({
    failures: 1,
    detectionTime: 0.625,
  });
});

const alarmOf = ({ times, scores }) => times?.[scores.m.findIndex((m) => m > 1)] ?? Infinity;

test("the counts equal those of a timer that is lowered until it would alarm too often", () => {
  fc.assert(
    fc.property(anyEpisodes, (episodes) => {
      const wins = episodes
        .filter(({ failed }) => failed)
        .flatMap((own) => {
          const successes = episodes.filter(({ failed, task }) => !failed && task === own.task);
          if (successes.length === 0) return [];
          const allowed = successes.filter((other) => alarmOf(other) < Infinity).length;
          const within = (h) => successes.filter(({ end }) => end > h).length <= allowed;
          const h = Math.min(...[0, ...successes.map(({ end }) => end)].filter(within));
          const timer = own.end > h ? h : Infinity;
          return [alarmOf(own) < timer ? "first" : timer < alarmOf(own) ? "timerFirst" : "tie"];
        });
      const count = (name) => wins.filter((win) => win === name).length;
      const expected = { failures: wins.length, first: count("first"), timerFirst: count("timerFirst") };
      if (wins.length === 0) expect(timingOn(episodes)).toBeNull();
      else expect(timingOn(episodes)).toMatchObject(expected);
    }),
    SEEDED,
  );
});

/** Episodes of one length, so that the timer never alarms and only the log-rank test has a say. */
function equallyLong(seed, early) {
  const { uniform } = seeded(seed);
  return Array.from({ length: 60 }, (_, i) => {
    const failed = i % 2 === 0;
    const m = scores(12, Math.floor((failed ? early : 26) * uniform()));
    return { failed, task: String(i % 3), cluster: i, times: m.map((_, time) => time), scores: { m } };
  });
}

test("p is that of the log-rank test, summed time by time, where the timer is silent", () => {
  const episodes = equallyLong(1, 14);
  const parts = episodes.map((own) => {
    let part = 0;
    for (let time = 0; time <= Math.min(12, alarmOf(own)); time++) {
      const atRisk = episodes.filter((other) => other.task === own.task && alarmOf(other) >= time);
      const shareOf = (passes) => atRisk.filter(passes).length / atRisk.length;
      const surprise = Number(alarmOf(own) === time) - shareOf((other) => alarmOf(other) === time);
      part += (Number(own.failed) - shareOf(({ failed }) => failed)) * surprise;
    }
    return part;
  });
  const t = parts.reduce((a, b) => a + b) / Math.hypot(...parts);
  expect(t).toBeGreaterThan(2);
  expect(timingOn(episodes).p).toBeCloseTo(twoSidedP(t, 29), 10);
});

test("each episode's part of the log-rank test is its sum over the alarm times, with episodes of any length", () => {
  const property = fc.property(anyEpisodes, fc.integer({ min: -3, max: 6 }), (episodes, threshold) => {
    const run = makeRun(episodes);
    const { end, failed, count } = run.episodes;
    const policy = manualPolicy(scorerOf(run, "m"), threshold);
    for (const race of racesOf(policy, cohortOf(run, settingsWith()), new Uint8Array(count))) {
      const members = [...race.task.failures, ...race.successes];
      const isAtRisk = (e, time) => end[e] >= time && !(policy.firstAlarm(e) < time);
      const slow = members.map((own) => {
        let part = 0;
        for (let time = 0; isAtRisk(own, time); time++) {
          const atRisk = members.filter((e) => isAtRisk(e, time));
          const shareOf = (passes) => atRisk.filter(passes).length / atRisk.length;
          const alarms = (e) => policy.firstAlarm(e) === time;
          part += (failed[own] - shareOf((e) => failed[e])) * (Number(alarms(own)) - shareOf(alarms));
        }
        return expect.closeTo(part, 10);
      });
      expect([...logRankParts(race, end)]).toEqual(slow);
    }
  });
  fc.assert(property, SEEDED);
});

test("alarming first in most failures is not sooner if successes alarm as early", () => {
  const { first, timerFirst, sooner } = timingOn(equallyLong(2, 26));
  expect(first).toBeGreaterThan(10);
  expect([timerFirst, sooner]).toEqual([0, false]);
});

test("copies of the same rollouts add no evidence", () => {
  const once = equallyLong(1, 14);
  expect(timingOn([...once, ...once, ...once]).p).toBeCloseTo(timingOn(once).p, 10);
});

test("p allows for the run's other monitors", () => {
  const three = equallyLong(1, 14).map((own) => ({ ...own, scores: { ...own.scores, n: scores(12), o: scores(12) } }));
  const { p, pAdjusted } = timingOn(three);
  expect(pAdjusted).toBeCloseTo(3 * p, 12);
});
