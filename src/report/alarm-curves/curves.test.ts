import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEpisodes, failure, SEEDED, settingsWith, success } from "../../metrics/testing/runs";
import { makeRun } from "../../run/testing/make-run";
import { monitorAlarms } from "../alarms";
import { groupRates, runningRates } from "./groups";
import { leadCurves } from "./leads";
import { achievedRates } from "./targets";
import { leadTradeoffs, thresholdCurves } from "./thresholds";

const anySettings = fc
  .record({
    rule: fc.constantFrom("constant", "band"),
    scope: fc.constantFrom("all", "task"),
    holdOut: fc.constantFrom(null, { share: 0.5, seed: 1 }),
  })
  .map(settingsWith);

test("each point of the achieved curve is the rate that its target gives", () => {
  const property = fc.property(anyEpisodes, anySettings, fc.nat(98), (episodes, settings, i) => {
    const run = makeRun(episodes);
    const { targets, overall, groups } = achievedRates(run, settings, { monitor: "m", by: "task" });
    const aimed = { ...settings, alpha: targets[i] };
    expect(overall?.rates[i] ?? null).toBe(monitorAlarms(run, aimed, "m").alarms.falseAlarmRate);
    const tasks = groupRates(run, aimed, { monitor: "m", by: "task" }).filter(({ successes }) => successes > 0);
    expect(groups.map(({ rates }) => rates[i])).toEqual(tasks.map((task) => task.falseAlarms / task.successes));
  });
  fc.assert(property, SEEDED);
});

test("each point of the threshold curves is the rates that its threshold gives", () => {
  const directions = fc.constantFrom("higher", "lower");
  const property = fc.property(anyEpisodes, anySettings, directions, (episodes, settings, direction) => {
    const run = makeRun(episodes, { monitors: [{ name: "m", direction }] });
    const { thresholds, falseAlarmRates, caughtRates } = thresholdCurves(run, settings, "m");
    thresholds.forEach((m, i) => {
      const { falseAlarmRate, caughtRate } = monitorAlarms(run, { ...settings, thresholds: { m } }, "m").alarms;
      expect([falseAlarmRates[i], caughtRates[i]]).toEqual([falseAlarmRate ?? Number.NaN, caughtRate ?? Number.NaN]);
    });
  });
  fc.assert(property, SEEDED);
});

test("the running rate follows the log's order, not the ids'", () => {
  const run = makeRun([1, 0, 0, 1].map((m, i) => success([m], { id: "dacb"[i] })));
  const ratesOver = (span) => runningRates(run, settingsWith({ thresholds: { m: 0 } }), { monitor: "m", span })[0].y;
  expect(ratesOver(null)).toEqual([1, 1 / 2, 1 / 3, 2 / 4]);
  expect(ratesOver(2)).toEqual([1, 1 / 2, 0, 1 / 2]);
});

const warned = makeRun([
  success([0, 0]),
  success([0, 2]),
  failure([1, 1, 3, 3, 3], { onset: 3 }),
  failure([0, 0, 0, 1, 1], { onset: 2 }),
  failure([0, 0, 0, 0, 0], { onset: 1 }),
]);

test("the warning curve counts misses in its denominator", () => {
  const [{ x, y }] = leadCurves(warned, settingsWith({ thresholds: { m: 0 } }), "m").curves;
  expect(x).toEqual([3, -1]);
  expect(y).toEqual([1 / 3, 2 / 3]);
});

test("more false alarms buy more lead", () => {
  const [own] = leadTradeoffs(warned, settingsWith(), "m");
  expect(own).toMatchObject({ falseAlarmRates: [0, 0.5], medianLeads: [null, -1], forecastRates: [1 / 3, 1 / 3] });
});
