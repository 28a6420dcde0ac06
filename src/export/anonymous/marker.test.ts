import { describe, expect, test } from "vitest";
import { FIGURE_FILES } from "../../figures/files";
import { exportOf } from "../../library/export";
import { settingsOf } from "../../protocol/settings-of";
import { buildReport } from "../../report/report";
import { load } from "../../run/testing/load-files";
import { studySettings } from "../../study/settings";
import { studyTable } from "../../study/table";
import { MEASURES } from "../../study/table-types";
import { loadStudy, log } from "../../study/testing/studies";
import { verifyStudy } from "../../verify/study";
import { verifyRun } from "../../verify/verify";
import { figures } from "../../worker/queries/figures";
import { exportTable, methods } from "../../worker/queries/publishing";
import { studyText, twoMethods } from "../../worker/queries/study";
import { studyFigures } from "../../worker/queries/study-figures";
import { shownNames } from "./names";
import { namesIn } from "./run";
import { namesInStudy } from "./study";
import { leaksIn, MARKER, markedRun, markedStudy } from "./testing/marked";

const FORMATS = ["csv", "markdown", "latex"];
const isRun = (found) => "episodes" in found;

/** As an author would: each name that is shown with the marker in it gets another. Their order is turned round. */
function renamingOf(found) {
  const names = shownNames(isRun(found) ? namesIn(found) : namesInStudy(found), []);
  return names.flatMap(({ kind, name, shownAs }, i) =>
    shownAs.includes(MARKER) ? [{ kind, name, to: `name ${kind === "candidate" ? i : 99 - i}` }] : [],
  );
}

const exported = (found, kind, renaming) =>
  exportOf(found, {
    kind,
    changes: [],
    isAnonymous: renaming !== null,
    review: async () => renaming,
    videos: ["all"],
    from: ".",
    readApp: async () => ({ script: "/*a*/", style: "" }),
  });

function textsOf(found, blind) {
  if (isRun(found)) {
    const settings = settingsOf(found);
    const tables = FORMATS.flatMap((format) => [false, true].map((byTask) => ({ blind, format, byTask })));
    return [methods(found, settings, { blind }), ...tables.map((how) => exportTable(found, settings, how))];
  }
  const settings = studySettings(found);
  const [first, second] = studyTable(found, settings).methodNames;
  const views = MEASURES.map((measure) => ({ measure, slices: true }));
  return [
    ...[...FORMATS, "methods"].flatMap((format) =>
      views.map((view) => studyText(found, settings, { blind, view, format })),
    ),
    ...Object.values(twoMethods(found, settings, { blind, first, second }).texts),
  ];
}

/** The usual set, and the charts that only the page saves, which name an episode or a task. */
async function figuresOf(found, blind) {
  if (!isRun(found)) {
    const settings = studySettings(found);
    const { benchmarkNames, methodNames } = studyTable(found, settings);
    const pair = { benchmark: benchmarkNames[0], method: methodNames[0], against: methodNames[1] };
    const requests = [undefined, { kind: "differences", ...pair }, { kind: "overlay", ...pair, pair: 0, episode: 1 }];
    return Promise.all(requests.map((request) => studyFigures(found, settings, { blind, request })));
  }
  const { taskNames, streamNames } = found.episodes;
  const named = { monitor: found.monitors[1].name, task: taskNames[0], stream: streamNames[0], episode: 0 };
  const kinds = ["task-roc", "peaks", "traces", "achieved", "running", "score"];
  const requests = [undefined, ...kinds.map((kind) => ({ kind, ...named, by: "stream", span: null }))];
  return Promise.all(requests.map((request) => figures(found, settingsOf(found), { blind, request })));
}

async function everyExport(found, renaming) {
  const files = textsOf(found, renaming).map((text, i) => [`text ${i}`, text]);
  const described = await figuresOf(found, renaming);
  expect(described.map(({ length }) => length)).not.toContain(0);
  // A PDF holds its letters as numbers. It is printed from the SVG's scene, and e2e/anonymous.spec.ts reads one.
  for (const figure of described.flat()) {
    for (const ending of ["svg", "csv", "txt", "tex"])
      files.push([`figures/${figure.name}.${ending}`, FIGURE_FILES[ending](figure, 3.25)]);
  }
  for (const kind of ["html", "zip"]) files.push([kind, await exported(found, kind, renaming)]);
  return [...files, ...(await exported(found, "site", renaming))];
}

const reopened = async (found, renaming) =>
  (isRun(found) ? load : loadStudy)({ "copy.zip": await exported(found, "zip", renaming) });

/** Every number, sorted, since names give the order of a report's parts. A sum in another order differs in its last bits. */
function numbersOf(found) {
  const numbers = [];
  const report = isRun(found) ? buildReport(found, settingsOf(found)) : studyTable(found, studySettings(found));
  JSON.stringify(report, (key, value) => {
    if (typeof value === "number") numbers.push(Number(value.toPrecision(10)));
    return key === "notices" ? undefined : value;
  });
  return numbers.sort((a, b) => a - b);
}

function standingOf(found) {
  const { protocol, primary, claims } = (isRun(found) ? verifyRun : verifyStudy)(found);
  return [protocol.status, protocol.leadExploratory, primary?.verdict, ...claims.map(({ reproduces }) => reproduces)];
}

const STRAY = { [`${MARKER}_stray.csv`]: log(1) };
const BROKEN = { [`${MARKER}_shed/${MARKER}_ours/seed2.csv`]: `${MARKER},b\n1,2\n` };

describe.each([
  ["a run", "registered", async (word) => load(await markedRun(word))],
  ["a run that leaves out a log", "mismatch", async (word) => load({ ...(await markedRun(word)), ...STRAY })],
  ["a run's bundle", "mismatch", async (word) => reopened(await load({ ...(await markedRun(word)), ...STRAY }), null)],
  ["a study", "registered", (word) => loadStudy(markedStudy(word))],
  ["a study with a refused run", "mismatch", (word) => loadStudy({ ...markedStudy(word), ...STRAY, ...BROKEN })],
  [
    "a study's bundle",
    "mismatch",
    async (word) => reopened(await loadStudy({ ...markedStudy(word), ...BROKEN }), null),
  ],
])("%s", (_, status, open) => {
  test("holds no marker from a path or a description of itself, with nothing renamed", async () => {
    expect(leaksIn(await everyExport(await open("plain"), []))).toEqual([]);
  });

  test("holds no marker at all once the names that are shown are changed", async () => {
    const found = await open(MARKER);
    expect(leaksIn(await everyExport(found, renamingOf(found)))).toEqual([]);
  });

  test(`reopens to the same figures and verdict, and is ${status}`, async () => {
    const found = await open(MARKER);
    const copy = await reopened(found, renamingOf(found));
    expect(standingOf(found)[0]).toBe(status);
    expect(textsOf(copy, null).some((text) => text.includes("rewritten for blind review"))).toBe(true);
    for (const again of [copy, await reopened(copy, null), await reopened(copy, [])]) {
      expect(standingOf(again)).toEqual(standingOf(found));
      expect(numbersOf(again)).toEqual(numbersOf(found));
    }
  });
});

test("the search finds the marker in every export that is not anonymous, and in its video", async () => {
  const files = await everyExport(await load(await markedRun("plain")), null);
  const clean = files.filter((file) => leaksIn([file]).length === 0).map(([path]) => path);
  // A figure's caption names the run, and its data need not.
  expect(clean.filter((path) => !/^figures.*csv$/.test(path))).toEqual(["app.html"]);
  const leaks = leaksIn(files.filter(([path]) => path === "html"));
  expect(leaks).toContainEqual(expect.stringMatching(/^html > part \d+ > episodes\.parquet/));
  expect(leaksIn([["video", files.find(([path]) => path.endsWith(".mp4"))[1]]])).toHaveLength(1);
});

test("a zip's dates say nothing of when or where it was made", async () => {
  const bytes = Buffer.from(await exported(await load(await markedRun()), "zip", []));
  const headers = [...bytes.keys()].filter((at) => bytes.toString("hex", at, at + 4) === "504b0304");
  const dates = headers.map((at) => bytes.readUInt32LE(at + 10));
  // Years since 1980, month and day, above a time of 0.
  expect(new Set(dates)).toEqual(new Set([((20 << 9) | (1 << 5) | 1) << 16]));
});
