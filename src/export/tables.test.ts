import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { settingsOf } from "../protocol/settings-of";
import { EPISODES, registeredRun } from "../protocol/testing/registered-run";
import { buildReport } from "../report/report";
import { makeRun } from "../run/testing/make-run";
import { methodsParagraph } from "./methods";
import { formatTable } from "./tables";

const reportOf = (run, change = {}) => buildReport(run, { ...settingsOf(run), ...change });
const saved = { name: "Bench", origin: "simulated", monitors: [{ name: "probe" }, { name: "flat" }] };
const registered = reportOf(registeredRun({ saved }));
const exploratory = reportOf(registeredRun({ saved }), { alpha: 0.2, tasks: ["b"] });
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

const TEXTS = [
  ...["csv", "markdown", "latex"].flatMap((format) =>
    [false, true].map((byTask) => [`${format}, by task ${byTask}`, (report) => formatTable(report, format, byTask)]),
  ),
  ["methods", (report) => methodsParagraph(report, null)],
];

test.each(TEXTS)("%s says where its figures come from", (_, write) => {
  for (const fact of [
    "Bench",
    "simulated",
    "seed 0",
    "window shortest-success",
    "alpha 0.1",
    "registered",
    "sha256:",
  ]) {
    expect(write(registered)).toContain(fact);
  }
  for (const fact of ["exploratory", "alpha 0.2", "only tasks (b)", "15"]) expect(write(exploratory)).toContain(fact);
});

test("CSV has the worked example's figures, counts and intervals", () => {
  const [probe, flat, timer] = rowsOf(formatTable(registered, "csv", false));
  expect(probe).toMatchObject({ monitor: "probe", auc: "0.9", threshold: "19", false_alarms: "1", in_sample: "true" });
  expect(probe).toMatchObject({ episodes: "30", failures: "10", task_names: "a; b", median_lead: "2" });
  // Wilson's interval for 1 of 20, as tables give it.
  expect(Number(probe.false_alarm_rate_low)).toBeCloseTo(0.0089, 4);
  expect(Number(probe.false_alarm_rate_high)).toBeCloseTo(0.2361, 4);
  expect([probe, flat].map((row) => row.monitor_in_protocol)).toEqual(["true", "false"]);
  expect(timer).toMatchObject({ auc: "0.5", auc_low: "" });
  expect(rowsOf(formatTable(registered, "csv", true))[1]).toMatchObject({ task: "b", auc: "0.8", cutoff: "2" });
});

test("Markdown and LaTeX have the same cells", () => {
  const markdown = formatTable(registered, "markdown", false);
  expect(markdown).toMatch(
    /\| probe \| 0\.900 \([^|]*\) \| \+0\.400 \([^|]*\) \| [^|]* \| 0\.050 \(as set\) \| 1\/20 \|/,
  );
  expect(markdown).toContain("| flat (not registered) |");
  expect(markdown).toContain("In sample");
  const latex = formatTable(registered, "latex", false);
  for (const part of ["\\toprule", "\\midrule", "\\bottomrule", "0.050", "(0.596 to 0.982)", "1/20"]) {
    expect(latex).toContain(part);
  }
});

test("every table gives Holm's p over the monitors, and the plain p for one monitor", () => {
  const plain = reportOf(makeRun(EPISODES));
  const { probe, flat } = plain.monitors;
  // Of two tests, the smaller p is doubled. A monitor that never moves ties with the timer, at p = 1.
  expect([probe.versusTimer.pHolm, flat.versusTimer.pHolm]).toEqual([2 * probe.versusTimer.p, 1]);
  expect(Number(rowsOf(formatTable(plain, "csv", false))[0].p_holm) / probe.versusTimer.p).toBeCloseTo(2, 8);
  const shown = (2 * probe.versusTimer.p).toFixed(3);
  expect(shown).not.toBe(probe.versusTimer.p.toFixed(3));
  expect(formatTable(plain, "markdown", false)).toMatch(new RegExp(`\\| Holm p \\|.*\\| ${shown} \\|`, "s"));
  expect(formatTable(plain, "latex", false)).toContain(` & ${shown} \\\\`);
  const alone = makeRun(EPISODES.map((episode) => ({ ...episode, scores: { probe: episode.scores.probe } })));
  expect(formatTable(reportOf(alone), "markdown", false)).toContain("| Against the timer | p |");
});

test.each(["markdown", "latex"])(
  "%s words a missed median, the target and the primary test as the page does",
  (format) => {
    const silent = reportOf(registeredRun({ saved }), { thresholds: { probe: 1e9 } });
    const text = formatTable(silent, format, false, "Primary test: better.");
    expect(text.split("\n").findLast((line) => /^(\| )?probe /.test(line))).toMatch(/ missed [|&] 0\/10 /);
    expect(text).toContain("probe: The threshold was set by hand.");
    expect(text).toContain("Primary test: better.");
  },
);

test("LaTeX never takes a name with brackets for a figure with its interval", () => {
  const episodes = EPISODES.map((episode) => ({ ...episode, scores: { "long probe (v2)": episode.scores.probe } }));
  expect(formatTable(reportOf(makeRun(episodes)), "latex", true)).toContain("& long probe (v2) &");
});

describe("names stay text", () => {
  const names = ["</script>", "=1+1", "a|b", "50%_x", "[x](y)", "\\input{z}", "@a\n=b", "__proto__"];
  const episodes = names.flatMap((task) =>
    EPISODES.slice(8, 12).map(({ scores, ...episode }) => ({
      ...episode,
      task,
      scores: Object.fromEntries(names.map((name) => [name, scores.probe])),
    })),
  );
  const report = reportOf(makeRun(episodes, { name: "# 50%_x" }));

  test.each([false, true])("in CSV, where no cell opens a formula (by task: %s)", (byTask) => {
    const rows = rowsOf(formatTable(report, "csv", byTask));
    const texts = rows.flatMap(Object.values).filter((cell) => Number.isNaN(Number(cell)));
    expect(texts.filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
    expect(new Set(rows.map(({ monitor }) => monitor.replace(/^'/, "")))).toEqual(new Set([...names, "timer"]));
  });

  test.each([false, true])("in Markdown, where each row keeps its cells (by task: %s)", (byTask) => {
    const markdown = formatTable(report, "markdown", byTask);
    const [table, note] = markdown.replace(/\\./g, "?").split("\n\n");
    expect(new Set(table.split("\n").map((line) => line.split("|").length)).size).toBe(1);
    expect(table + note).not.toMatch(/[<[_#]/);
    expect(markdown).toContain("a\\|b");
  });

  test.each([false, true])("in LaTeX, where no name becomes a command or a comment (by task: %s)", (byTask) => {
    const latex = formatTable(report, "latex", byTask).replace(/^%.*/, "");
    expect(latex).toContain("50\\%\\_x");
    expect(latex).toContain("\\textbackslash{}input\\{z\\}");
    expect(latex).not.toMatch(/(?<!\\)[%_#]|[<>|]/);
  });
});

test("the methods paragraph states the counts, the threshold's origin and the status", () => {
  const paragraph = methodsParagraph(registered, "Primary test: better.");
  expect(paragraph).toContain("30 test episodes (20 successes, 10 failures) in 2 tasks (a, b) and 1 stream (seed 0)");
  expect(paragraph).toContain("10% on 20 test successes, so the achieved rate is in sample");
  expect(paragraph).toContain("10 of 10 failures with an onset (10 stated in the logs)");
  expect(paragraph).toMatch(/is registered: .*does not register flat\. Primary test: better\.$/);
  expect(methodsParagraph(exploratory, null)).toContain("Changed since the lock: alpha, from 0.1 to 0.2.");
});

test("exports claim no more tasks, measures or thresholds than there are", () => {
  const episodes = [
    ["a", false],
    ["a", true],
    ["b", false],
  ].map(([task, failed]) => ({ task, failed, scores: { m: [0, 1] } }));
  const report = reportOf(makeRun(episodes));
  const [caption] = formatTable(report, "latex", false).match(/\\caption.*/);
  for (const text of [caption, formatTable(report, "markdown", false), methodsParagraph(report, null)]) {
    expect(text).toContain("the ranking covers 1 of the 2 tasks");
  }
  expect(caption).not.toContain("lead time");
  expect(formatTable(registered, "latex", false)).toContain("false alarms and lead time");
  expect(methodsParagraph(report, null)).toContain("could not be set for a false-alarm rate of 10%");
});
