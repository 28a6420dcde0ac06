import fc from "fast-check";
import { expect, test } from "vitest";
import { studyOf } from "../library/open";
import { lockProtocol } from "../protocol/lock";
import { startRun } from "../protocol/start";
import { LOCKED_AT, OPENED_AT } from "../protocol/testing/registered-run";
import {
  checker,
  expectProblem,
  jsonDamage,
  jsonSaving,
  resultOrRefusal,
  savedJson,
  shuffled,
} from "../run/testing/fuzz";
import { filesOf } from "../run/testing/load-files";
import { countedAuc, logOf, plainSuite } from "../run/testing/plain-suite";
import { verifyStudy } from "../verify/study";
import { compareMethods } from "./comparison";
import { comparisonNotes } from "./comparison-grid";
import { studyNotes } from "./notes";
import { studySettings } from "./settings";
import { studyTable } from "./table";

const check = checker(12);

/** All that `table`, `compare` and `verify` would say. */
const outcomeOf = (files) =>
  resultOrRefusal(async () => {
    const study = await studyOf(files, {});
    for (const { problems } of study.refused.values()) problems.forEach(expectProblem);
    const settings = studySettings(study);
    const table = studyTable(study, settings);
    const [first, second] = table.methodNames;
    const compared = second && comparisonNotes(compareMethods(study, settings, { first, second }));
    const notes = studyNotes(table, { measure: "alarms", slices: true });
    return { plan: study.plan, table, notes, compared, verified: verifyStudy(study) };
  });

const gridOf = (benchmarks, methods, repeats) =>
  benchmarks
    .flatMap((benchmark) => methods.flatMap((method) => repeats.map((repeat) => ({ benchmark, method, repeat }))))
    .map((labels, r) => ({ labels, suite: plainSuite(r, [`${labels.benchmark} a`, `${labels.benchmark} b`]) }));

const grids = fc
  .tuple(
    fc.constantFrom(["lift", "pour"], ["libero_10", "küche"], ["pi0.5", "Open Door"]),
    fc.constantFrom(["mlp", "lstm"], ["ours", "log-p"], ["constructor", "v1.2"]),
    fc.constantFrom(["0", "1"], ["9", "10"], ["01", "42"]),
  )
  .map((labels) => gridOf(...labels));

const TEMPLATES = [
  "{benchmark}/{method}/seed{repeat}",
  "{method}/{benchmark}/{repeat}",
  "out/{benchmark}_{method}_s{repeat}",
  "größe_{method}/{benchmark}-fold{repeat}",
];
const filled = (template, labels) => template.replace(/\{(\w+)\}/g, (_, label) => labels[label]);

/** A run is a file, or a folder. Its log may be named like a file of ours. */
const ending = fc.constantFrom(".csv", ".CSV", "/log.csv", "/run.csv", "/protocol.csv", "/episodes.csv");
const manifestName = fc.constantFrom("run.json", "Run.json", "run (1).json");
const LOWER = { format: 1, monitors: [{ name: "risk", direction: "lower" }] };

const TYPINGS = [
  (text) => `./${text}`,
  (text) => `${text}/`,
  (text) => text.replaceAll("/", "\\"),
  (text) => text.replaceAll("{", "{ ").replaceAll("}", " }"),
];

const laidOut = fc
  .record({
    grid: grids,
    template: fc.constantFrom(...TEMPLATES),
    ending,
    manifestName,
    form: fc.constantFrom("NFC", "NFD"),
  })
  .chain(({ grid, template, ending, manifestName, form }) => {
    const logs = grid.map(({ labels, suite }) => [(filled(template, labels) + ending).normalize(form), logOf(suite)]);
    return shuffled([...logs, [manifestName, LOWER]]).map((files) => ({
      grid,
      template,
      files: Object.fromEntries(files),
    }));
  });

test("however a study is laid out, typed and saved, each cell is the mean of its own runs", () =>
  check(laidOut, fc.subarray(TYPINGS), jsonSaving, async ({ grid, template, files }, typings, how) => {
    const runs = [typings.reduce((text, retype) => retype(text), template)];
    const { table, message } = await outcomeOf(
      filesOf({ ...files, "study.json": savedJson({ format: 1, runs }, how) }),
    );
    expect([message, table?.runs.open, table?.benchmarkNames.length]).toEqual([undefined, grid.length, 2]);
    for (const {
      labels: { benchmark, method },
    } of grid) {
      const own = grid.filter(({ labels }) => labels.benchmark === benchmark && labels.method === method);
      const [a, b] = own.map(({ suite }) => countedAuc(suite, -1));
      expect(table.benchmarks[benchmark].methods[method].auc).toBeCloseTo((a + b) / 2, 12);
    }
  }));

test("with no study.json, the proposed labels keep each cell's runs together", () =>
  check(laidOut, async ({ grid, files }) => {
    const { table, message } = await outcomeOf(filesOf(files));
    expect(message).toBeUndefined();
    const cells = Object.values(table.benchmarks).flatMap(({ methods: { timer: _, ...logged } }) =>
      Object.values(logged),
    );
    const aucs = grid.map(({ suite }) => countedAuc(suite, -1));
    const means = aucs.flatMap((auc, r) => (r % 2 === 0 ? [] : [(auc + aucs[r - 1]) / 2]));
    const digits = (all) => all.map((auc) => auc?.toFixed(9)).sort();
    expect([table.benchmarkNames.length, digits(cells.map(({ auc }) => auc))]).toEqual([2, digits(means)]);
  }));

const GRID = gridOf(["a", "b"], ["ours", "base"], ["0", "1"]);
const logsAt = (template) =>
  Object.fromEntries(GRID.map(({ labels, suite }) => [filled(template, labels), logOf(suite)]));

const SAVED = { format: 1, monitor: { name: "risk" }, alpha: 0.1, successes: 0, all: { times: [0], values: [0] } };
const EXTRAS = Object.entries({
  "threshold.json": SAVED,
  "monday.json": { ...SAVED, fingerprints: "0a1b ".repeat(1000) },
  "run.json": LOWER,
  "my run.json": LOWER,
  "protocol.json": { format: 1, alpha: 0.3 },
  "protocol (1).json": { format: 1, alpha: 0.3 },
  "exclusions.csv": "task,episode,reason\na a,1,stop\n",
  "onset-edits.csv": "task,episode,stream,split,review,onset\na a,0,all,test,edited,1\n",
});

test("a file of ours, wherever it lies, changes the table or is named under it", () =>
  check(
    fc.constantFrom(...EXTRAS),
    fc.constantFrom("", "a/", "a/ours/", "a/ours/seed0/", "notes/"),
    fc.constantFrom(".csv", "/log.csv"),
    fc.boolean(),
    async ([name, content], folder, ending, isSaved) => {
      const files = {
        ...logsAt(TEMPLATES[0] + ending),
        ...(isSaved && { "study.json": { format: 1, runs: [TEMPLATES[0]] } }),
      };
      const [before, after] = await Promise.all(
        [files, { ...files, [folder + name]: content }].map((own) => outcomeOf(filesOf(own))),
      );
      const said = after.message ?? after.notes.join();
      // A run's own file may be told of by the run's name.
      const isNamed =
        said.includes(name) || (folder.includes("seed0") && /(?:protocol of|run) a\/ours\/seed0/.test(said));
      const effectOn = ({ table }) => [table.benchmarks, table.protocol.leadReason];
      if (!isNamed) expect(effectOn(after)).not.toEqual(effectOn(before));
    },
  ));

const PLAN = { benchmarks: ["a", "b"], methods: [{ name: "ours", repeats: [0, 1] }], primary: { method: "ours" } };
const PROTOCOL = lockProtocol({ format: 1, study: PLAN }, null, LOCKED_AT);
const STUDY = {
  ...startRun({ format: 1 }, PROTOCOL, OPENED_AT),
  runs: ["{benchmark}/{method}_{repeat}.csv", { path: "a/base_0.csv", method: "again", benchmark: "a", repeat: 0 }],
  monitors: "{method}_s{repeat}",
  by: "split",
  claims: [{ method: "ours", benchmark: "a", slice: "test", metric: "auc", value: "0.5" }],
  exported: { settings: "alpha=0.1" },
};
const LOGS = logsAt("{benchmark}/{method}_{repeat}.csv");
const TOKENS = [
  "{benchmark}",
  "{method}",
  "{repeat}",
  "{candidate}",
  ..."*/.{_ab",
  "..",
  ".csv",
  "timer",
  "task",
  "risk",
];
const words = fc.string({ unit: fc.constantFrom(...TOKENS), minLength: 1, maxLength: 4 });

test("a damaged study.json gives a table, or a refusal", () =>
  check(jsonDamage(words), async (damage) => {
    const study = damage({ "study.json": JSON.stringify(STUDY) });
    const { problems } = await outcomeOf(filesOf({ ...LOGS, "protocol.json": PROTOCOL, ...study }));
    if (problems) expect(problems[0].file).toBeTruthy();
  }));

test("a study whose protocol is damaged opens, as a mismatch with no verdict", () =>
  check(jsonDamage(words), async (damage) => {
    const edited = damage({ "protocol.json": JSON.stringify(PROTOCOL) });
    const { verified, message, plan } = await outcomeOf(filesOf({ ...LOGS, "study.json": STUDY, ...edited }));
    expect(message).toBeUndefined();
    fc.pre(JSON.stringify(plan.protocol) !== JSON.stringify(PROTOCOL));
    expect([verified.protocol.status, verified.primary?.verdict ?? null]).toEqual(["mismatch", null]);
  }));

const PARTS = [
  "a",
  "b",
  "seed0",
  "seed1",
  "5000",
  "ckpt1",
  "test",
  "val",
  "lr=0.1",
  "x_",
  "{method}",
  "*",
  "(",
  "$&",
  "timer",
];
const anyPath = fc.array(fc.string({ unit: fc.constantFrom(...PARTS), minLength: 1, maxLength: 2 }), {
  minLength: 1,
  maxLength: 3,
});

test("in any tree of logs, none is left out in silence or read into two runs", () =>
  check(
    fc.uniqueArray(
      anyPath.map((parts) => `${parts.join("/")}.csv`),
      { minLength: 2, maxLength: 5 },
    ),
    async (paths) => {
      const logs = Object.fromEntries(paths.map((path, r) => [path, logOf(GRID[r].suite)]));
      const { plan } = await outcomeOf(filesOf({ ...logs, "README.md": "" }));
      if (plan)
        expect(
          [...plan.runs.flatMap(({ files }) => files), ...plan.leftOut].filter((path) => path in logs).sort(),
        ).toEqual(paths.toSorted());
    },
  ));
