import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileLatex, hasLatex, hasPoppler, poppler } from "../../e2e/support/latex";
import { settingsOf } from "../protocol/settings-of";
import { EPISODES } from "../protocol/testing/registered-run";
import { makeRun } from "../run/testing/make-run";
import { simulatedFigure } from "./figure";
import { FIGURE_FILES, figureFiles, lettersSpelledOut, sceneOf } from "./files";
import { PDF_FACE } from "./print/font";
import { PRINT_COLORS } from "./print/palette";
import { figuresOf } from "./selection";

const { pdf, svg, csv } = FIGURE_FILES;
const UNIT = { label: "x", domain: [0, 1] };
const figureWith = (...series) => simulatedFigure({ title: "T", x: UNIT, y: UNIT, series }, "Made up.");
const lineOf = (name, rest = {}) => ({ name, color: "var(--monitor-1)", x: [0, 0.5, 1], y: [0, 0.25, 1], ...rest });

function figuresWith(monitors, tasks, manifest = {}) {
  const scoresOf = ({ probe }) => Object.fromEntries(monitors.map((name) => [name, probe]));
  const episodes = EPISODES.map((one) => ({
    ...one,
    task: tasks[Number(one.task === "b")],
    scores: scoresOf(one.scores),
  }));
  const run = makeRun(episodes, manifest);
  return figuresOf(run, settingsOf(run), { byTask: true, episodes: ["f0"] });
}

test("print has the page's light colours", () => {
  const [light] = readFileSync("src/views/shared/tokens.css", "utf8").split("@media");
  const page = Object.fromEntries(Array.from(light.matchAll(/--([\w-]+): (#\w+);/g), ([, name, hex]) => [name, hex]));
  expect(page).toMatchObject(PRINT_COLORS);
});

test("a line lies where the axes' labels say, and breaks at a gap", () => {
  const pathOf = (figure) =>
    /<path d="([^"]+)" fill="none" stroke="#d55e00"[^>]*>\n(?!<text)/.exec(svg(figure, 3.25))[1];
  const figure = figureWith(lineOf("m"));
  const ticks = sceneOf(figure, 3.25, PDF_FACE).items.filter(({ text }) => text === "0" || text === "1.0");
  const [left, right] = ticks.filter(({ anchor }) => anchor === "middle").map(({ x }) => x);
  // A label's baseline is half a digit under its tick.
  const [bottom, top] = ticks.filter(({ anchor }) => anchor === "end").map(({ y }) => y - 2.5);
  const expected = [left, bottom, (left + right) / 2, bottom - (bottom - top) / 4, right, top];
  const drawn = pathOf(figure).match(/[\d.]+/g);
  expect(drawn.map(Number)).toEqual(expected.map((value) => expect.closeTo(value, 1)));
  expect(pathOf(figureWith(lineOf("m", { x: [0, 0.1, 0.5, 0.9, 1], y: [0, 1, null, 1, 0] })))).toMatch(
    /^M[^M]+M[^M]+$/,
  );
});

test("a monitor keeps its colour when it is charted alone", async () => {
  const run = makeRun(EPISODES);
  const [roc] = await figuresOf(run, settingsOf(run), { monitors: ["flat"] });
  expect(svg(roc, 3.25)).toContain(PRINT_COLORS["monitor-1"]);
  expect(svg(roc, 3.25)).not.toContain(PRINT_COLORS["monitor-0"]);
});

test("simulated data says so in every figure, and logged data in none", async () => {
  const saysSo = async (origin) =>
    (await figuresWith(["m"], ["a", "b"], { origin })).map((figure) => svg(figure, 3.25).includes(">Simulated data<"));
  expect(new Set(await saysSo("simulated"))).toEqual(new Set([true]));
  expect(new Set(await saysSo("logged"))).toEqual(new Set([false]));
});

test("whatever the names and the width, type is at least 7 points and stays on the sheet", async () => {
  const name = fc.oneof(
    fc.string({ minLength: 1, maxLength: 150, size: "max" }),
    fc.string({ unit: "grapheme", minLength: 1 }),
  );
  const names = fc.uniqueArray(name, { minLength: 2, maxLength: 2 });
  const fits = async (monitors, tasks, inches) => {
    for (const figure of await figuresWith(monitors, tasks)) {
      const { width, height, items } = sceneOf(figure, inches, PDF_FACE);
      const outside = items.filter(({ kind, text, size, anchor, upright, x, y }) => {
        if (kind !== "text") return false;
        const length = size * PDF_FACE.width(text);
        const before = { start: 0, middle: 0.5, end: 1 }[anchor] * length;
        const [from, to, limit] = upright
          ? [y + before - length, y + before, height]
          : [x - before, x - before + length, width];
        return !(size >= 7 && from >= -0.01 && to <= limit + 0.01);
      });
      expect(outside, figure.name).toEqual([]);
    }
  };
  await fc.assert(fc.asyncProperty(names, names, fc.constantFrom(2.5, 3.25, 7.5), fits), { seed: 17, numRuns: 8 });
}, 60_000);

test("names stay text, and files of names that differ only in signs keep apart", async () => {
  const figures = await figuresWith(["</text>&", "=<text>\u0001"], ["a", "b"]);
  expect(figureFiles(figures.slice(0, 20), 3.25).size).toBe(20 * 5);
  expect(svg(figures[0], 3.25)).toContain(">&#60;/text&#62;&#38;</text>");
  expect(csv(figures[0])).toMatch(/^"'=<text>/m);
});

test("the data has every point, and a gap is blank", () => {
  expect(csv(figureWith(lineOf("m", { y: [0, Number.NaN, -1] })))).toBe("Series,x,x\nm,0,0\nm,0.5,\nm,1,-1\n");
});

test("a million points make a small PDF, the same each time", () => {
  const x = Float64Array.from({ length: 1e6 }, (_, i) => i / 1e6);
  const table = { columns: [], rows: [] };
  const chart = {
    title: "T",
    x: UNIT,
    y: UNIT,
    table,
    series: [lineOf("m", { x, y: x.map((at) => (at * 7919) % 1) })],
  };
  const [first, second] = [0, 1].map(() => pdf(simulatedFigure(chart, ""), 3.25));
  expect(first.length).toBeLessThan(30_000);
  expect(Buffer.from(first).equals(second)).toBe(true);
});

describe.skipIf(!hasPoppler)("a PDF", () => {
  const figure = figureWith(lineOf("π₀ at Δσ ≥ 2 (é\\я)"), lineOf("a中b"));

  test("is a column wide, and embeds its only font", () => {
    expect(poppler("pdfinfo", pdf(figure, 3.25))).toMatch(/Page size: +234 x/);
    const [, , ...fonts] = poppler("pdffonts", pdf(figure, 3.25)).trim().split("\n");
    expect(fonts).toEqual([expect.stringMatching(/^Arimo +CID TrueType +Identity-H +yes /)]);
  });

  test("prints Greek and signs, and gives by number what the font lacks", () => {
    const text = poppler("pdftotext", pdf(figure, 3.25));
    expect(text).toContain("π₀ at Δσ ≥ 2 (é\\я)");
    expect(text).toContain("a[U+4E2D]b");
    expect(lettersSpelledOut([figure], 3.25)).toContain("lacks 中,");
    expect(svg(figure, 3.25)).toContain(">a中b<");
  });
});

// An inch is 72.27 points, and the article's two columns share 5.5 inches less a gap of 10 points.
test.skipIf(!hasLatex).each([
  ["onecolumn", 3.25 * 72.27],
  ["twocolumn", (5.5 * 72.27 - 10) / 2],
])("under %s a figure keeps its size, unless the column is narrower", (layout, points) => {
  const figure = figureWith(lineOf("m"));
  const float = FIGURE_FILES.tex(figure, 3.25);
  const measured = `\\setbox0\\hbox{${/^.*includegraphics.*$/m.exec(float)}}\\typeout{width \\the\\wd0}`;
  const { log, faults } = compileLatex(`\\${layout}\n${measured}\n${float}`, [
    [`${figure.name}.pdf`, pdf(figure, 3.25)],
  ]);
  expect([faults, Number(/^width ([\d.]+)pt/m.exec(log)[1])]).toEqual([[], expect.closeTo(points, 1)]);
});

test("monitors of one colour are never in one chart", async () => {
  const names = [..."abcdefghij"];
  const run = makeRun(
    EPISODES.map((one) => ({ ...one, scores: Object.fromEntries(names.map((n) => [n, one.scores.probe])) })),
  );
  const linesOf = async (monitors) =>
    (await figuresOf(run, settingsOf(run), { monitors }))
      .filter(({ name }) => name === "roc")
      .map(({ chart }) => chart.series.map(({ name }) => name).join());
  expect(await linesOf(undefined)).toEqual(["a,b,c,d,e,f,g,h,timer"]);
  expect(await linesOf(["a", "j"])).toEqual(["a,j,timer"]);
  expect(await linesOf(["a", "b", "j"])).toEqual(["a,b,timer", "j,timer"]);
});
