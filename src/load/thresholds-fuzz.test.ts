import fc from "fast-check";
import { expect, test } from "vitest";
import { settingsOf } from "../protocol/settings-of";
import { buildReport } from "../report/report";
import { checker, jsonDamage, jsonSaving, resultOrRefusal, savedJson } from "../run/testing/fuzz";
import { load } from "../run/testing/load-files";
import { logOf, plainSuite } from "../run/testing/plain-suite";

const check = checker(50);

const value = fc.integer({ min: -1000, max: 1000 }).map((hundredths) => hundredths / 100);
const steps = fc
  .oneof(fc.array(value, { minLength: 1, maxLength: 3 }), fc.array(value, { minLength: 100, maxLength: 100 }))
  .map((values) => ({ times: values.map((_, i) => i), values }));

const thresholds = fc.constantFrom(["lift", "push"], ["10", "2"], ["pick [red]", "__proto__"]).chain((tasks) =>
  fc
    .tuple(
      fc.constantFrom("higher", "lower"),
      fc.boolean(),
      steps,
      steps,
      fc.constantFrom(undefined, "0a1b ".repeat(200)),
    )
    .map(([direction, isForAll, first, second, fingerprints]) => ({
      suite: plainSuite(2, tasks),
      saved: {
        format: 1,
        monitor: { name: "risk", direction },
        alpha: 0.2,
        successes: 9,
        ...(isForAll ? { all: first } : { tasks: { [tasks[0]]: first, [tasks[1]]: second } }),
        fingerprints,
      },
    })),
);

/** As the docs tell a robot to replay the file. */
function replayedRate(episodes, { monitor, all, tasks }) {
  const alarms = ({ task, scores }) =>
    scores.risk.some((score, time) => {
      const { times, values } = all ?? tasks[task];
      const limit = values[times.findLastIndex((from) => from <= time)];
      return monitor.direction === "lower" ? score < limit : score > limit;
    });
  return episodes.filter(alarms).length / episodes.length;
}

const outcomeOf = ({ suite, saved }, files) =>
  resultOrRefusal(async () => {
    const run = await load({ "log.csv": logOf(suite), ...files }, { monitors: [saved.monitor] });
    const { monitors, notices } = buildReport(run, settingsOf(run));
    return { ...monitors.risk.alarms, notices };
  });

const name = fc.constantFrom("threshold.json", "Threshold.JSON", "threshold (1).json", "monday.json", "old/risk.json");

test("however a threshold is saved and named, it raises the alarms that a robot would", () =>
  check(thresholds, jsonSaving, name, async (given, how, path) => {
    const rate = (success) =>
      replayedRate(
        given.suite.filter((episode) => episode.success === success),
        given.saved,
      );
    expect(await outcomeOf(given, { [path]: savedJson(given.saved, how) })).toMatchObject({
      rule: "saved",
      falseAlarmRate: rate(true),
      caughtRate: rate(false),
    });
  }));

const words = fc.constantFrom("risk", "timer", "lower", "cumsum", "all", "tasks", "times", "lift");

test("a damaged threshold is used or named, and never passed over in silence", () =>
  check(thresholds, jsonDamage(words), name, async (given, damage, path) => {
    const files = damage({ [path]: JSON.stringify(given.saved) });
    // With neither of these keys it is another program's file.
    fc.pre(/"(?:format|monitor)":/.test(files[path]));
    const { rule, problems, notices } = await outcomeOf(given, files);
    if (rule !== "saved") expect(JSON.stringify(problems ?? notices)).toContain(path);
  }));
