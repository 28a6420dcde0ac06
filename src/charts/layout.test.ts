import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pointsToDraw } from "../basics/arrays";
import { bin, histogram } from "./kinds";
import { domainOf, layOut, spreadLabels } from "./layout";
import { scoreAxis, ticksOf } from "./scales";

const SEEDED = { seed: 5, numRuns: 200 };
const ramp = (length) => Array.from({ length }, (_, i) => i / (length - 1));

function layOutLine(y, axis = {}, markers = []) {
  const series = [{ name: "score", color: "red", x: [...y.keys()], y }];
  const { legend, ...domains } = layOut({ title: "", x: { label: "" }, y: { label: "", ...axis }, series, markers });
  return { ...domains, legend: legend.map(({ label }) => label) };
}

describe("a stray value", () => {
  it("leaves the axis to the others, and is named in the legend", () => {
    expect(layOutLine([...ramp(20), 1e6])).toMatchObject({ y: [0, 1], legend: ["score", "Off the chart: 1000000"] });
    expect(layOutLine([-Infinity, -50, ...ramp(20), 900, Infinity])).toMatchObject({
      y: [0, 1],
      legend: ["score", "Off the chart: 2 values, down to -∞", "Off the chart: 2 values, up to ∞"],
    });
  });

  it("is not a peak, a lasting rise, a lone alarm over a flat score, or one of a few values", () => {
    expect(layOutLine([...ramp(20), 4]).y).toEqual([0, 4]);
    expect(layOutLine([...ramp(20), 100, 100, 100]).y).toEqual([0, 100]);
    expect(layOutLine([...Array(20).fill(0), 1]).y).toEqual([0, 1]);
    expect(layOutLine([0, 1, 2, 1000])).toMatchObject({ y: [0, 1000], legend: ["score"] });
  });

  it("may be the threshold, which otherwise stays in sight well above a quiet score", () => {
    const under = (at) => layOutLine(ramp(20), { reach: [at] }, [{ kind: "level", at, label: "threshold" }]);
    expect(under(50)).toMatchObject({ y: [0, 50], legend: ["score", "threshold"] });
    expect(under(1e9)).toMatchObject({ y: [0, 1], legend: ["score", "threshold, off the chart"] });
  });

  it("is never zero, however steady the values are", () => {
    expect(
      layOutLine(
        ramp(20).map((noise) => 0.45 + noise / 1e6),
        { reach: [0, 0.04] },
      ).y,
    ).toEqual([0, 0.5]);
  });

  it("is in no bin of a histogram, even among few failures, while a rare outcome keeps its bins", () => {
    const chartOf = (failures) =>
      histogram("", "", [
        { name: "Successes", color: "green", values: ramp(1000) },
        { name: "Failures", color: "red", values: failures },
      ]);
    const stray = chartOf([0.5, 7000]);
    expect(stray.x.domain).toEqual([0, 1]);
    expect(stray.legend).toEqual([{ label: "Off the chart: 7000", color: "red", shape: "right" }]);
    expect(chartOf(Array(9).fill(50))).toMatchObject({ x: { domain: [0, 50] }, legend: [] });
  });
});

it("every value is in a bin or said to be off the chart", () => {
  const values = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.integer()), { maxLength: 20 });
  const property = (column) => {
    const { x, legend, table } = histogram("", "", [{ name: "All", color: "red", values: column }]);
    const off = legend.reduce((sum, { label }) => sum + Number(/(\d+) values/.exec(label)?.[1] ?? 1), 0);
    expect(x.domain[0]).toBeLessThan(x.domain[1]);
    expect(table.rows.reduce((sum, row) => sum + row[2], off)).toBe(column.length);
  };
  fc.assert(fc.property(values, property), SEEDED);
});

it("a bin holds its lower edge, and the last one its upper edge too", () => {
  const { edges, counts } = bin([[0, 0.99, 1, 10, Infinity, null, Number.NaN]], [0, 10]);
  expect(edges).toEqual(Array.from({ length: 11 }, (_, i) => i));
  expect(counts).toEqual([[2, 1, 0, 0, 0, 0, 0, 0, 0, 1]]);
});

it("labels that fit a line never overlap or leave it, and stay put where there is room", () => {
  const label = fc.record({ at: fc.integer({ min: 0, max: 300 }), width: fc.integer({ min: 10, max: 100 }) });
  const property = (labels) => {
    const spans = spreadLabels(labels, [0, 300]).map((centre, i) =>
      [-1, 1].map((side) => centre + (side * labels[i].width) / 2),
    );
    const edges = [0, ...spans.sort((a, b) => a[0] - b[0]).flat(), 300];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  };
  fc.assert(fc.property(fc.array(label, { maxLength: 3 }), property), SEEDED);
  expect(
    spreadLabels(
      [
        { at: 200, width: 40 },
        { at: 50, width: 40 },
      ],
      [0, 300],
    ),
  ).toEqual([200, 50]);
});

it("thinning keeps the ends, a lone spike, a lone dip and a gap, in order", () => {
  const places = fc.uniqueArray(fc.nat(19_999), { minLength: 3, maxLength: 3 });
  const property = ([spike, dip, gap]) => {
    const values = Float64Array.from({ length: 20_000 }, (_, i) => Math.sin(i));
    Object.assign(values, { [spike]: 9, [dip]: -9, [gap]: Number.NaN });
    const kept = pointsToDraw(values, 100);
    expect(kept).toEqual(expect.arrayContaining([0, spike, dip, gap, 19_999]));
    expect(kept.length).toBeLessThanOrEqual(500);
    expect(kept.every((position, i) => i === 0 || position > kept[i - 1])).toBe(true);
  };
  fc.assert(fc.property(places, property), SEEDED);
});

it("ticks are round, equally precise and distinct, and no axis has zero width", () => {
  expect([...ticksOf({ domain: [0, 1] }, 360, 72).values()]).toEqual(["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
  expect([...ticksOf({ domain: [0, 2.2], whole: true }, 360, 40).values()]).toEqual(["0", "1", "2"]);
  expect([...ticksOf({ domain: [0, 4e-9] }, 144, 72).values()]).toEqual(["0", "2e-9", "4e-9"]);
  expect([[], [4, 4]].map((column) => domainOf({}, [column]))).toEqual([
    [0, 1],
    [2, 6],
  ]);
});

it("an axis turns logarithmic only for a long tail, and then has round ticks that stand apart", () => {
  expect(scoreAxis("Score", [0, 5], [0.8, 1, 1.2])).toEqual({ label: "Score", domain: [0, 5] });
  expect(scoreAxis("Score", [1000, 1100], [1001, 1002]).knee).toBeUndefined();
  expect(scoreAxis("Score", [0, 300], [0, null]).knee).toBeUndefined();
  const axis = scoreAxis("Score", [0, 300], [0.8, 1, 1.2]);
  expect(axis).toEqual({ label: "Score, log scale", domain: [0, 300], knee: 0.5 });
  expect([...ticksOf(axis, 240, 66).values()]).toEqual(["0", "1", "10", "100"]);
  expect([...ticksOf({ ...axis, domain: [-300, 0] }, 240, 66).values()]).toEqual(["−100", "−10", "−1", "0"]);
});

it("gives even a short axis two ticks to read a scale from", () => {
  const ends = fc.tuple(
    fc.double({ min: -1e3, max: 1e3, noNaN: true }),
    fc.double({ min: 1e-3, max: 1e3, noNaN: true }),
  );
  fc.assert(
    fc.property(ends, ([low, span]) => ticksOf({ domain: [low, low + span] }, 60, 66).size >= 2),
    { ...SEEDED, examples: [[[-0.4, 0.8]]] },
  );
});
