import { strFromU8 } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { hasLatex, latexFaults } from "../../e2e/support/latex";
import { settingsWith } from "../metrics/testing/runs";
import { load } from "../run/testing/load-files";
import { compareMethods } from "../study/comparison";
import { studySettings } from "../study/settings";
import { studyTable } from "../study/table";
import { MEASURES } from "../study/table-types";
import { loadStudy, log, studyOf } from "../study/testing/studies";
import { studyBundleFiles, studySnapshot } from "./study-bundle";
import { studySite } from "./study-pages";
import { formatComparison, formatStudy } from "./study-tables";
import { zip } from "./zip";

const RANKING = { measure: "ranking", slices: false };
const FORMATS = ["csv", "markdown", "latex", "methods"];

/** Each seed logs its own part of the rollouts, under ids that an anonymous export must number alike. */
const seed = (k, skills) =>
  log(1, k, skills, { more: { light: (e) => (e % 4 < 2 ? "dim" : "bright") } })
    .replace(new RegExp(`^task \\d,\\d*${k},.*\n`, "gm"), "")
    .replace(/^(task \d),/gm, "$1,alice-");
const FILES = {
  "study.json": {
    format: 1,
    name: "Alice's",
    runs: [{ path: "alice/{method}_{repeat}.csv", benchmark: "lift" }],
    monitors: "c{candidate}",
    by: "light",
  },
  ...Object.fromEntries([0, 1, 2].map((k) => [`alice/probe_${k}.csv`, seed(k, { c1: 1, c2: 2 })])),
  ...Object.fromEntries([0, 1].map((k) => [`alice/base_${k}.csv`, seed(k, { score: 0.5 })])),
  "alice/base_2.csv": "task,episode\n1",
};

const figuresOf = ({ benchmarks, mean }) =>
  JSON.stringify([benchmarks, mean], (key, value) => (key === "run" || key === "monitor" ? undefined : value));

const KEPT = [
  { kind: "benchmark", name: "lift", to: "lift" },
  ...["base", "probe"].map((name) => ({ kind: "method", name, to: name })),
];

describe.each([false, true])("an exported study (anonymous: %s)", (isAnonymous) => {
  test.each([false, true])("reopens to the same table, under the same settings (compact: %s)", async (compact) => {
    const [study, settings] = [await loadStudy(FILES), settingsWith({ alpha: 0.3 })];
    const files = studyBundleFiles(studySnapshot(study, settings, isAnonymous ? KEPT : null), compact);
    const reopened = await loadStudy({ "study.zip": zip(files) });
    const table = studyTable(reopened, studySettings(reopened));
    expect(figuresOf(table)).toBe(figuresOf(studyTable(study, settings)));
    expect(table.benchmarks.lift.methods.base.missing).toEqual(["repeat 2"]);
    expect(/alice/i.test([...files].map(([path, bytes]) => path + strFromU8(bytes, true)).join())).toBe(!isAnonymous);
  });
});

test("a site's index is the table, and each cell leads to its run", async () => {
  const site = studySite(studySnapshot(await loadStudy(FILES), settingsWith()), { script: "/*a*/", style: "" });
  const index = strFromU8(site.get("index.html"));
  expect([...index.matchAll(/<th scope="row">(.*?)</g)].map(([, name]) => name).slice(0, 3)).toEqual([
    "base",
    "probe",
    "timer",
  ]);
  const runs = [...index.matchAll(/in-run=([^&]+)/g)].map(([, id]) => `${decodeURIComponent(id)}/run.json`);
  expect([runs.length > 2, runs.every((path) => site.has(path))]).toEqual([true, true]);
});

const AWKWARD = ["=1+1", "a_b & 50% #1 {x} ~^\\ $", "<b>*x*</b> | [y](z)"];

async function awkwardStudy() {
  const run = await load({ "log.csv": log(1) }, { origin: "simulated" });
  return studyOf(AWKWARD.flatMap((benchmark) => AWKWARD.map((method) => [{ benchmark, method }, run])));
}

test("every format says that a study is simulated, and names stay text", async () => {
  const study = await awkwardStudy();
  const [table, comparison] = [
    studyTable(study, settingsWith()),
    compareMethods(study, settingsWith(), { first: AWKWARD[0], second: AWKWARD[2] }),
  ];
  for (const format of FORMATS) {
    expect(formatStudy(table, RANKING, format)).toContain("simulated");
    expect(formatComparison(comparison, true, format)).toContain("simulated");
  }
  const { data } = Papa.parse(formatStudy(table, RANKING, "csv"), { header: true, skipEmptyLines: true });
  expect(data[0]).toMatchObject({ benchmark: "'=1+1", method: "'=1+1", repeats: "1" });
  expect(Number(data[0].auc)).toBeCloseTo(table.benchmarks[AWKWARD[0]].methods[AWKWARD[0]].auc, 9);
  expect(formatStudy(table, RANKING, "markdown")).toContain(String.raw`| \<b\>\*x\*\</b\> \| \[y\](z) | **0.`);
});

describe.skipIf(!hasLatex)("LaTeX compiles, and fits 5.5 by 9 inches", () => {
  const everything = (study, first, second) => {
    const table = studyTable(study, settingsWith());
    const tables = MEASURES.map((measure) => formatStudy(table, { measure, slices: true }, "latex"));
    const comparison = formatComparison(compareMethods(study, settingsWith(), { first, second }), true, "latex");
    return [...tables, comparison].join("\\clearpage\n");
  };

  test("with slices, candidates and a refused run", async () => {
    expect(latexFaults(everything(await loadStudy(FILES), "probe", "base"))).toEqual([]);
  }, 60_000);

  test("with awkward names", async () => {
    expect(latexFaults(everything(await awkwardStudy(), AWKWARD[1], AWKWARD[2]))).toEqual([]);
  }, 60_000);

  test("with many benchmarks, many methods and long names", async () => {
    const runs = await Promise.all([0, 1].map((k) => load({ "log.csv": log(1, k) })));
    const benchmarks = ["WWWWMMMMWWWWMMMMWWWWMMMM", "LIBERO-Spatial with delays, π0.5", ..."abcde"];
    const methods = [
      "a_very_long_name_of_a_method/with_its_settings_lr0.0001",
      "W".repeat(40),
      ...Array.from({ length: 17 }, (_, m) => `method ${m}`),
    ];
    const cells = benchmarks.flatMap((benchmark) =>
      methods.flatMap((method) => runs.map((run, k) => [{ benchmark, method, repeat: `${k}` }, run])),
    );
    expect(latexFaults(everything(studyOf(cells), methods[0], methods[1]))).toEqual([]);
  }, 60_000);

  test("and what is too wide is told", () => {
    expect(latexFaults("\\noindent\\rule{6in}{1pt}")).toEqual([expect.stringMatching(/^Overfull/)]);
  }, 60_000);
});
