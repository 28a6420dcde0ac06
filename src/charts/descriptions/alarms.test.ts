import { expect, test } from "vitest";
import { histogram } from "../kinds";
import { layOut } from "../layout";
import { ratesChart } from "./alarms";
import { leadCharts } from "./lead";

test.each([1, -1])("the alarm rates' axis follows the successes, not a heavy tail of failures (sign %i)", (sign) => {
  // Ten successes peak at 1 to 10, and ten failures at 100 to 1,000.
  const tenths = Array.from({ length: 10 }, (_, i) => i + 1);
  const falling = tenths.map((count) => 1 - count / 10);
  const thresholds = [-9, ...tenths, ...tenths.map((n) => 100 * n)].map((value) => sign * value);
  const curves = {
    thresholds,
    falseAlarmRates: [1, ...falling, ...Array(10).fill(0)],
    caughtRates: [...Array(11).fill(1), ...falling],
  };
  const chart = ratesChart("", curves, null);
  const { x, legend } = layOut(chart);
  expect(x).toEqual(sign > 0 ? [1, 10] : [-10, -1]);
  expect(legend.at(-1).label).toBe(`Off the chart: 10 values, ${sign > 0 ? "up to 1000" : "down to -1000"}`);
  expect(chart.table.rows[0]).toEqual([`${sign * -9}`, 1, 1]);
});

test("the warning curve rises at the longest lead and runs on to the axis's end, and a description is plain data", () => {
  const curves = [{ monitor: "m", leads: Float64Array.of(3, -1, -Infinity), x: [3, -1], y: [1 / 3, 2 / 3] }];
  const data = { onsets: Float64Array.of(4, 4, 4), latestLeads: Float64Array.of(-6, -6, -6), curves };
  const [scatter, warning] = leadCharts(data, "steps", () => ({ color: "blue" }));
  expect(warning.series[0]).toMatchObject({ x: [3, 3, -1, -6], y: [0, 1 / 3, 2 / 3, 2 / 3] });
  expect(scatter.table.rows.map(([, lead]) => lead)).toEqual([3, -1, "missed"]);
  expect(structuredClone([scatter, warning])).toEqual([scatter, warning]);
});

test("a long tail of failures leaves the successes' peaks more than one bin, and loses no episode", () => {
  const [usual, tail] = [
    [0.4, 0.8, 1, 1.5, 2],
    [3, 9, 20, 45, 60, 100, 110, 125],
  ];
  const groups = [usual, tail].map((values) => ({ name: "", color: "", values }));
  const { rows } = histogram("", "Peak", groups, usual).table;
  expect(rows.filter(([, , successes]) => successes > 0).length).toBeGreaterThan(2);
  expect([2, 3].map((column) => rows.reduce((total, row) => total + row[column], 0))).toEqual([5, 8]);
});
