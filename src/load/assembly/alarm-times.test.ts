import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { buildReport } from "../../report/report";
import { table } from "../../run/testing/layouts";
import { jsonLines, load, refusal } from "../../run/testing/load-files";

// The cutoff is 4. By then one failure and one success have alarmed: of the 4 pairs, 1 is won, 2 tie and 1 is lost.
const EPISODES = [
  { episode: 1, success: false, steps: 9, alarms: [5, 2] },
  { episode: 2, success: false, steps: 9, alarms: [7] },
  { episode: 3, success: true, steps: 4, alarms: [0] },
  { episode: 4, success: true, steps: 6, alarms: [] },
];
const records = (change) => EPISODES.map(({ alarms, ...facts }) => ({ ...facts, ...change(alarms) }));
const flags = (write) =>
  table(
    EPISODES.flatMap(({ episode, success, steps, alarms }) =>
      Array.from({ length: steps + 1 }, (_, t) => ({ episode, success, t, alarm: write(alarms.includes(t)) })),
    ),
  );
const timed = (alarmTime) => ({ monitors: [{ name: "alarm", alarmTime }] });

test.each([
  ["0 and 1", { "a.csv": flags(Number) }, undefined],
  ["true and false", { "a.csv": flags(Boolean) }, undefined],
  ["a first time", { "a.csv": table(records((all) => ({ at: all.length > 0 ? Math.min(...all) : -1 }))) }, timed("at")],
  ["a list in a cell", { "a.csv": table(records((all) => ({ at: JSON.stringify(all) }))) }, timed("at")],
  [
    "a list of events",
    { "a.jsonl": jsonLines(records((all) => ({ events: all.map((t) => ({ t, why: "stuck" })) }))) },
    timed("events/t"),
  ],
])("alarms that are logged as %s", async (_, files, manifest) => {
  const { ranking, alarms } = buildReport(await load(files, manifest), DEFAULT_SETTINGS).monitors.alarm;
  expect([ranking.auc, alarms.caught, alarms.falseAlarms, alarms.inSample]).toEqual([0.5, 2, 1, false]);
});

test("alarm times in another unit are refused", async () => {
  const files = { "a.csv": table(records((all) => ({ at: all[0] * 1000 }))) };
  expect((await refusal(files, timed("at"))).text).toMatch(/^a.csv, column "at": Most alarms come after/);
});

test("alarm times are not taken for a score that follows the clock", async () => {
  const rows = Array.from({ length: 40 }, (_, i) => ({
    episode: i,
    success: i % 3 > 0,
    steps: 50 - i,
    at: 1 + (i % 7),
  }));
  const { notices } = buildReport(await load({ "a.csv": table(rows) }, timed("at")), DEFAULT_SETTINGS);
  expect(notices.filter(({ monitor }) => monitor)).toEqual([]);
});
