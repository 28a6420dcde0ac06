import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeRun } from "../run/testing/make-run";
import { cohortOf } from "./cohort";
import { placementsOf, withinAuc } from "./ranking";
import { rocCurve } from "./roc";
import { scorerOf } from "./scorer";
import { anyEpisodes, failure, reportOn, SEEDED, seeded, settingsWith, slowPeak, success } from "./testing/runs";

const endsOf = (episodes) => episodes.map(({ end }) => end);
const CUTOFFS = {
  "shortest-success": (task) => Math.min(...endsOf(task.filter(({ failed }) => !failed))),
  "shortest-episode": (task) => Math.min(...endsOf(task)),
  "fraction:0.5": (task) => Math.max(...endsOf(task)) / 2,
  "time:4": () => 4,
  whole: () => Infinity,
  "matched-pairs": (_, f, s) => Math.min(f.end, s.end),
};
const anyWindow = fc.constantFrom(...Object.keys(CUTOFFS));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** A row for each failure, a column for each success. */
function everyPair(task, name, peak = slowPeak) {
  return task
    .filter(({ failed }) => failed)
    .map((f) =>
      task
        .filter(({ failed }) => !failed)
        .map((s) => {
          const cutoff = CUTOFFS[name](task, f, s);
          const seen = ({ times }) => times.filter((time) => time <= cutoff);
          const upTo = (own, other) => {
            const isAhead = own.end === cutoff && seen(own).length === seen(other).length + 1;
            return name === "matched-pairs" && peak === slowPeak && isAhead ? (seen(own).at(-2) ?? -1) : cutoff;
          };
          const [a, b] = [peak(f, upTo(f, s)), peak(s, upTo(s, f))];
          return a > b ? 1 : a === b ? 0.5 : 0;
        }),
    );
}

describe("properties", () => {
  test("the AUC equals the count over all pairs, for the timer too", () => {
    const peaks = { m: slowPeak, timer: ({ end }, upTo) => Math.min(end, upTo) };
    const property = fc.property(anyEpisodes, anyWindow, (episodes, name) => {
      const [byPairs, byTasks] = ["pairs", "tasks"].map((weighting) => reportOn(episodes, { window: name, weighting }));
      for (const [monitor, peak] of Object.entries(peaks)) {
        const tasks = byPairs.taskNames
          .map((task) =>
            everyPair(
              episodes.filter((episode) => episode.task === task),
              name,
              peak,
            ).flat(),
          )
          .filter((pairs) => pairs.length > 0);
        const aucs = [byPairs, byTasks].map((report) => report.monitors[monitor].ranking.auc);
        if (tasks.length === 0) expect(aucs).toEqual([null, null]);
        else expect(aucs).toEqual([mean(tasks.flat()), expect.closeTo(mean(tasks.map(mean)), 12)]);
        const run = makeRun(episodes);
        expect(withinAuc(scorerOf(run, monitor), cohortOf(run, settingsWith()), name, "pairs")).toBe(
          tasks.length > 0 ? mean(tasks.flat()) : null,
        );
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  test("each episode's placement is the mean of its own pairs", () => {
    const property = fc.property(anyEpisodes, anyWindow, (all, name) => {
      const episodes = all.map((episode, i) => ({ ...episode, task: "one", id: String(100 + i) }));
      const run = makeRun(episodes);
      const pairs = everyPair(episodes, name);
      fc.pre(pairs.flat().length > 0);
      const [placed] = placementsOf(scorerOf(run, "m"), cohortOf(run, settingsWith()), name);
      expect([...placed.failures]).toEqual(pairs.map(mean));
      expect([...placed.successes]).toEqual(pairs[0].map((_, s) => mean(pairs.map((row) => row[s]))));
      expect(placed.ties).toBe(pairs.flat().filter((result) => result === 0.5).length);
    });
    fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  test("an increasing change of each task's scores leaves the ranking alone", () => {
    const changes = new Map([
      ["a", (m) => m ** 3 * 1e-200],
      ["b", (m) => 1e6 + m],
      ["__proto__", Math.sinh],
    ]);
    const property = fc.property(anyEpisodes, anyWindow, (episodes, name) => {
      const changed = episodes.map((e) => ({ ...e, scores: { m: e.scores.m.map(changes.get(e.task)) } }));
      const [before, after] = [episodes, changed].map((run) => reportOn(run, { window: name }).monitors.m);
      expect(after.ranking).toEqual(before.ranking);
      expect(after.versusTimer).toEqual(before.versusTimer);
    });
    fc.assert(property, SEEDED);
  });

  test("the timer is exactly 0.5 unless a failure ends before its cutoff, and always under matched pairs", () => {
    const property = fc.property(anyEpisodes, fc.constantFrom("pairs", "tasks"), (episodes, weighting) => {
      const lengthened = episodes.map((e) => {
        const cutoff = CUTOFFS["shortest-success"](episodes.filter(({ task }) => task === e.task));
        return e.failed && cutoff < Infinity ? { ...e, end: Math.max(e.end, cutoff) } : e;
      });
      const report = reportOn(lengthened, { weighting });
      fc.pre(report.counts.rankedTasks > 0);
      expect(report.monitors.timer.ranking).toMatchObject({ auc: 0.5, se: 0, interval: null });
      expect(reportOn(episodes, { weighting, window: "matched-pairs" }).monitors.timer.ranking.auc).toBe(0.5);
    });
    fc.assert(property, SEEDED);
  });

  test("nothing after the cutoff changes a ranking", () => {
    const property = fc.property(anyEpisodes, (episodes) => {
      const before = reportOn(episodes);
      const spoilt = episodes.map((e) => {
        const late = (i) => e.times[i] > (before.tasks[e.task].cutoff ?? -1);
        return { ...e, scores: { m: e.scores.m.map((m, i) => (late(i) ? (e.failed ? 99 : -99) : m)) } };
      });
      expect(reportOn(spoilt).monitors.m.ranking).toEqual(before.monitors.m.ranking);
    });
    fc.assert(property, SEEDED);
  });

  test("no threshold changes a ranking", () => {
    const property = fc.property(anyEpisodes, fc.integer({ min: -4, max: 7 }), (episodes, m) => {
      const moved = reportOn(episodes, { thresholds: { m }, alpha: 0.4, holdOut: { share: 0.5, seed: 1 } });
      const { ranking, ladder, versusTimer } = reportOn(episodes).monitors.m;
      expect(moved.monitors.m).toMatchObject({ ranking, ladder, versusTimer });
    });
    fc.assert(property, SEEDED);
  });
});

describe("worked examples", () => {
  test("the standard error of one task is DeLong's", () => {
    // Failures place 1/3, 1, 1 and successes 1, 2/3, 2/3: variances 4/27 and 1/27, each over three episodes.
    const report = reportOn([...[2, 5, 6].map((m) => failure([m])), ...[1, 3, 4].map((m) => success([m]))]);
    expect(report.monitors.m.ranking.auc).toBeCloseTo(7 / 9, 12);
    expect(report.monitors.m.ranking.se).toBeCloseTo(Math.sqrt(5) / 9, 12);
    expect(report.monitors.m.versusTimer).toMatchObject({ p: null, interval: null, reason: expect.any(String) });
  });

  test("a perfect ranking of five against five says no more against the timer than its own interval", () => {
    const episodes = [1, 2, 3, 4, 5].flatMap((m) => [failure([10 + m]), success([m])]);
    const { ranking, versusTimer } = reportOn(episodes).monitors.m;
    // Wilson's lower end for 5 of 5 is 5 / (5 + z²); Student's quantile at 4 degrees of freedom is 2.776445.
    expect(ranking.interval).toEqual([expect.closeTo(5 / (5 + 3.841459), 6), 1]);
    expect(versusTimer.se).toBeCloseTo(3.841459 / (5 + 3.841459) / 2.776445, 6);
    expect(versusTimer.interval).toEqual([expect.closeTo(5 / (5 + 3.841459) - 0.5, 6), 0.5]);
  });

  test("the ladder takes away task difficulty, then time", () => {
    const { ladder, ranking } = reportOn([
      ...[0, 1, 2].map(() => failure([5, 5, 6], { task: "hard" })),
      success([5, 5], { task: "hard" }),
      failure([1, 1, 2], { task: "easy" }),
      ...[0, 1, 2].map(() => success([1, 1], { task: "easy" })),
    ]).monitors.m;
    // Of 16 pooled pairs, whole: only the easy failure against the hard success is lost. Cut: 9 won and 6 tied.
    expect(ladder).toMatchObject({ pooledWhole: 15 / 16, withinWhole: 1, pooledCut: 12 / 16 });
    expect(ranking).toMatchObject({ auc: 0.5, interval: null });
  });

  test("a fraction of the longest episode is taken in decimal", () => {
    const report = reportOn([failure([0, 1], { times: [0, 29], end: 100 }), success([0], { end: 50 })], {
      window: "fraction:0.29",
    });
    expect(report.tasks.all.cutoff).toBe(29);
    expect(report.monitors.m.ranking.auc).toBe(1);
  });

  test("a tie is a diagonal of the ROC curve", () => {
    const curve = rocCurve({ failures: Float64Array.of(3, 2), successes: Float64Array.of(2, -Infinity) });
    expect(curve.flat()).toEqual([0, 0, 0, 0.5, 0.5, 1, 1, 1]);
  });

  test("a huge task's ROC curve is thinned and keeps its area", () => {
    const { normal } = seeded(1);
    const draw = (shift) => Float64Array.from({ length: 50_000 }, () => normal() + shift);
    const curve = rocCurve({ failures: draw(Math.SQRT2), successes: draw(0) });
    const area = curve.slice(1).reduce((sum, [x, y], i) => sum + ((x - curve[i][0]) * (y + curve[i][1])) / 2, 0);
    expect(curve.length).toBeLessThan(2100);
    expect(area).toBeCloseTo(0.8413, 2);
  });
});
