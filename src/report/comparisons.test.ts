import { expect, test } from "vitest";
import { formatTable } from "../export/tables";
import { failure, reportOn, settingsWith, success } from "../metrics/testing/runs";
import { EPISODES, registeredRun } from "../protocol/testing/registered-run";
import { compareMethods } from "../study/comparison";
import { studyOfRun } from "../study/study";
import { describePrimaryTest, verifyRun } from "../verify/verify";
import { buildReport } from "./report";

const codesOf = ({ notices }) => notices.map(({ code }) => code);

test("a monitor that never moves does not beat a timer that early failures pull to zero", () => {
  const episodes = EPISODES.map((own) => ({
    ...own,
    scores: { probe: own.failed ? [1] : [1, 1, 1] },
    onset: undefined,
  }));
  const run = registeredRun({ episodes });
  const report = buildReport(run, settingsWith());
  expect(report.monitors.timer.ranking.auc).toBe(0);
  expect(report.monitors.probe.versusTimer).toMatchObject({ difference: 0, p: 1, againstChance: true });
  expect(describePrimaryTest(run)).toMatch(/probe against chance .*: no difference shown/);
  expect(codesOf(verifyRun(run))).toContain("early-failures");
  expect(formatTable(report, "markdown", false)).toContain("| Against chance |");
  const { overall, benchmarks } = compareMethods(studyOfRun(run), settingsWith(), { first: "probe", second: "timer" });
  expect([overall, ...benchmarks[0].tasks].map(({ aucs }) => aucs[1])).toEqual([0.5, 0.5, 0.5]);
});

test.each([
  ["whole", null],
  ["time:3", null],
  ["time:2", "better"],
])("only a window that outlasts no success gives a verdict: %s", (window, verdict) => {
  const { primary } = verifyRun(registeredRun({ draft: { window } }));
  expect(primary).toMatchObject({ verdict, reason: verdict ? null : expect.stringMatching(/outlasts a success/) });
});

test("failures that outlast every success are not said to pull the timer down", () => {
  const report = reportOn(EPISODES, { window: "time:9" });
  expect(report.monitors.timer.ranking.auc).toBe(1);
  expect(codesOf(report)).toEqual(expect.not.arrayContaining(["early-failures"]));
});

test("only the registered test, under its own window, escapes adjustment", () => {
  const run = registeredRun({ draft: { monitors: [{ name: "probe" }, { name: "flat" }] } });
  const under = (changes) => buildReport(run, settingsWith(changes)).monitors.probe.versusTimer;
  const [locked, moved] = [under({ alpha: 0.2 }), under({ window: "time:1" })];
  expect([locked.pHolm, moved.pHolm]).toEqual([locked.p, 2 * moved.p]);
});

test("a lock from before the corrections is pointed out, and a later one is not", () => {
  expect(codesOf(verifyRun(registeredRun()))).toContain("older-lock");
  expect(codesOf(verifyRun(registeredRun({ file: { lockedAt: "2027-02-01T00:00:00Z" } })))).not.toContain("older-lock");
});

test("copies of the same rollouts narrow no interval", () => {
  const rollouts = Array.from({ length: 24 }, (_, i) =>
    i % 2 ? failure([i, i + 4, 30], { onset: 1 + i / 30, cluster: i }) : success([i, i], { cluster: i }),
  );
  const [once, copied] = [rollouts, rollouts.flatMap((own) => [own, own, own, own])].map((episodes) =>
    reportOn(episodes, { thresholds: { m: 15 } }),
  );
  const figures = ({ monitors: { m } }) =>
    [
      m.ranking.interval,
      m.versusTimer.interval,
      m.versusTimer.p,
      m.alarms.interval,
      m.alarms.caughtInterval,
      m.lead.forecastInterval,
      m.lead.medianInterval,
    ].flat();
  expect(figures(copied)).toEqual(figures(once).map((value) => expect.closeTo(value, 9)));
  expect([once, copied].map((report) => codesOf(report).includes("clusters"))).toEqual([false, true]);
});

test("under a band, scores that stand equally high tie, whatever the rounding", () => {
  // The shape's two successes stand one deviation either side of the mean at both times, and so do all others.
  const [low, high] = [
    [0.1, 0.3],
    [0.7, 0.9],
  ];
  const calibration = [low, low, low, high, low, low].map((m, i) => success(m, { split: "calibration", id: `${i}` }));
  const tested = (episodes) =>
    reportOn([...episodes, success([0.1, 0]), success([0, 0.3])], { rule: "band", alpha: 0.2 });
  const onlyAt = (step) =>
    calibration.map((own, i) => (i % 3 ? { ...own, scores: { m: low.map((m, j) => (j === step ? m : 0)) } } : own));
  expect([0, 1].map((step) => tested(onlyAt(step)).monitors.m.alarms.falseAlarms)).toEqual([0, 0]);
});
