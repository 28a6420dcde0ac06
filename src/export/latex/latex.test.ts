import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileLatex, hasLatex, hasPoppler, latexFaults, poppler } from "../../../e2e/support/latex";
import { settingsOf } from "../../protocol/settings-of";
import { EPISODES, registeredRun } from "../../protocol/testing/registered-run";
import { buildReport } from "../../report/report";
import { makeRun } from "../../run/testing/make-run";
import { methodsParagraph } from "../methods";
import { formatTable } from "../tables";
import { MATH, TEXT } from "./letters";
import { latexTables } from "./tables";
import { escapeLatex, latexParagraph, latexProse, widthOf } from "./text";

test.each([
  ["π₀", String.raw`$\pi{}_{0}$`],
  ["Δσ ≥ 2", String.raw`$\Delta\sigma$ $\geq$ 2`],
  ["σ²", String.raw`$\sigma{}^{2}$`],
  ["$π", String.raw`\$$\pi$`],
  ["Müller, Çelik", String.raw`M\"{u}ller, \c{C}elik`],
  ["σ̂", String.raw`$\hat{\sigma}$`],
  ["𝜋ﬁ", String.raw`$\pi$fi`],
  ['a--b "c" ?`', "a-{}-b {``}c{''} ?{}`"],
  ["95% \\input{x}\n", String.raw`95\% \textbackslash{}input\{x\} `],
  ["中", String.raw`{\ifdefined\Umathchar{}中\else[U+4E2D]\fi}`],
])("%s is written as a typesetter would", (text, latex) => {
  expect(escapeLatex(text)).toBe(latex);
});

test("prose has true minus signs, and places to break a digest at", () => {
  expect(latexProse("from -0.1 to a-1")).toBe("from $-$0.1 to a-1");
  const digest = "0123456789abcdef".repeat(4);
  expect(latexProse(digest).split("\\allowbreak{}").join("")).toBe(digest);
  expect(latexProse(digest)).toContain("\\allowbreak{}");
});

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => String.fromCodePoint(from + i));
const LETTERS = [
  ...new Set([...TEXT.keys(), ...MATH.keys(), ...range(0x20, 0x17f), ...range(0x2070, 0x209c), ..."ǅ½ᵀ中я😀㎏"]),
];
const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 12 }),
  fc.string({ unit: fc.constantFrom(...LETTERS, "\u0302", "\u0301", "\ud800"), maxLength: 40 }),
  fc.string({ maxLength: 300, size: "max" }),
);

test("a heading over one narrow column keeps its words whole", () => {
  const rows = [{ name: "a long name ".repeat(9), cells: [{ text: "1" }] }];
  const grid = { caption: "", corner: "", columns: [{ group: "Benchmarks together", heading: "n" }], rows };
  expect(latexTables([grid], [])).toMatch(/Benchmarks\W+together/);
});

describe.skipIf(!hasLatex)("pdfLaTeX", { timeout: 60_000 }, () => {
  test("never sets a letter wider than it was reckoned", () => {
    // Three in a row, since a sign such as ≥ takes space only beside another.
    const texts = LETTERS.map((letter) => letter.repeat(3));
    const measured = texts.map((text) => `\\setbox0\\hbox{${escapeLatex(text)}}\\typeout{width \\the\\wd0}`);
    const { log, faults } = compileLatex(`\\fontsize{8}{9.5}\\selectfont x\\par\n${measured.join("\n")}`);
    const widths = Array.from(log.matchAll(/^width ([\d.]+)pt/gm), ([, width]) => Number(width));
    expect([faults, widths.length]).toEqual([[], texts.length]);
    expect(texts.filter((text, i) => widths[i] > widthOf(text) + 0.1)).toEqual([]);
  });

  test("fits any text, as names, headings, captions, notes and prose", () => {
    const samples = fc.sample(fc.array(anyText, { minLength: 9, maxLength: 9 }), { seed: 17, numRuns: 25 });
    const parts = samples.map(([caption, note, group, ...names]) => {
      const columns = names.map((heading, at) => ({ group: at < 3 ? group : heading, heading: at < 3 ? heading : "" }));
      const cells = names.map(() => ({ text: "-0.712 ± 0.031†", interval: "-0.655 to -0.763", bold: true }));
      const grid = { caption, corner: "Method", columns, rows: names.map((name) => ({ name, cells })) };
      return `${latexParagraph([caption, note, ...names].join(" "))}${latexTables([grid], [note, group])}\\clearpage`;
    });
    expect(latexFaults(parts.join("\n"))).toEqual([]);
  });

  test("breaks a table of 1,200 tasks, and notes that name them all, over pages", () => {
    const tasks = Array.from({ length: 1200 }, (_, t) => `task ${t}`);
    const run = makeRun(tasks.flatMap((task) => EPISODES.slice(8, 12).map((episode) => ({ ...episode, task }))));
    const latex = formatTable(buildReport(run, { ...settingsOf(run), tasks }), "latex", true, null);
    expect(latex.match(/^task \d+ &/gm)).toHaveLength(tasks.length);
    expect(latex.match(/\\begin\{table\*\}/g).length).toBeGreaterThan(52);
    expect(latexFaults(latex)).toEqual([]);
  });

  test.skipIf(!hasPoppler)("prints the methods paragraph to its end, and Greek names as they are", () => {
    const run = registeredRun({ saved: { name: "π₀ at Δσ ≥ 50%" } });
    const report = buildReport(run, settingsOf(run));
    const body =
      latexParagraph(methodsParagraph(report, "The last words.")) + formatTable(report, "latex", false, null);
    const { faults, pdf } = compileLatex(body);
    expect(faults).toEqual([]);
    const text = poppler("pdftotext", pdf).normalize("NFKC").replace(/\s/g, "").replaceAll("∆", "Δ");
    for (const part of ["Its95%interval", "Thelastwords.", "π0atΔσ≥50%", report.protocol.digest]) {
      expect(text).toContain(part);
    }
  });
});
