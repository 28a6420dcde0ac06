import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { buildReport } from "../../report/report";
import { byteDamage, checker, resultOrRefusal, savedTable, tableSaving } from "../../run/testing/fuzz";
import { table } from "../../run/testing/layouts";
import { load } from "../../run/testing/load-files";
import { countedAuc, logOf, plainSuite } from "../../run/testing/plain-suite";

const check = checker(50);

const TASKS = [["lift", "push"], ["0", "1"], ["open the door, slowly", "küche; 2"], ["0.5", "1.5"], ["only"]];
const IDS = [String, (e) => `0${e}`, (e) => `ep_${e + 8}`, (e) => `1.${e + 1}`, (e) => `2026-03-0${e + 1}`];
const reason = fc.constantFrom(
  "stop",
  "bad reset, twice",
  'a "bump"; then more',
  "1,5",
  "two\nlines",
  "#3 fell",
  "n/a",
);

/** A suite, and rows for one or more of its episodes, which leave each task a failure and a success. */
const declared = fc.tuple(fc.constantFrom(...TASKS), fc.constantFrom(...IDS)).chain(([tasks, idOf]) => {
  const suite = plainSuite(1, tasks, idOf);
  const spoiled = fc.subarray(
    suite.filter((_, i) => i % 6 > 1),
    { minLength: 1 },
  );
  return fc.tuple(spoiled, reason).map(([some, reason]) => ({
    suite,
    rest: suite.filter((episode) => !some.includes(episode)),
    rows: some.map(({ task, episode }) => ({ task, episode, reason })),
  }));
});

const outcomeOf = (suite, list) =>
  resultOrRefusal(async () => {
    const { counts, monitors, protocol } = buildReport(
      await load({ "log.csv": logOf(suite), ...list }),
      DEFAULT_SETTINGS,
    );
    return { episodes: counts.episodes, auc: monitors.risk.ranking.auc, declared: protocol.exclusions.length };
  });

const countedOutcome = ({ rest, rows }) => ({
  episodes: rest.length,
  auc: expect.closeTo(countedAuc(rest), 12),
  declared: rows.length,
});

const name = fc.constantFrom("exclusions.csv", "Exclusions.CSV", "exclusions (2).csv", "notes/exclusions.tsv");

test("however the list is saved, it leaves out its episodes and no others", () =>
  check(declared, tableSaving, name, async (given, how, path) => {
    expect(await outcomeOf(given.suite, { [path]: savedTable(given.rows, how) })).toEqual(countedOutcome(given));
  }));

const SLIPS = [
  (text) => text.toUpperCase(),
  (text) => `${Number(text)}`,
  (text) => `${text}.0`,
  (text) => text.replace(".", ","),
  (text) => [...text].reverse().join(""),
  (text) => `${text}7`,
];

test("a mistyped name is refused at its line, and never taken for a lost episode", () =>
  check(
    declared,
    fc.constantFrom("task", "episode"),
    fc.constantFrom(...SLIPS),
    async ({ suite, rows }, role, slip) => {
      const row = { ...rows[0], [role]: slip(rows[0][role]) };
      fc.pre(!suite.some(({ task, episode }) => task === row.task && episode === row.episode));
      const { problems } = await outcomeOf(suite, { "exclusions.csv": table([row]) });
      expect(problems).toMatchObject([
        { file: "exclusions.csv", place: "line 2", message: expect.stringContaining(row[role]) },
      ]);
    },
  ));

const words = fc.constantFrom("task", "episode", "split", "stream", "lost", "yes", "calibration", "lift", "__proto__");

test("a damaged list is refused by name, or takes out as many episodes as it declares", () =>
  check(declared, byteDamage(words), async ({ suite, rows }, damage) => {
    const { problems, episodes, declared } = await outcomeOf(suite, damage({ "exclusions.csv": table(rows) }));
    if (problems) expect(problems[0].file).toBe("exclusions.csv");
    else expect(episodes + declared).toBe(suite.length);
  }));
