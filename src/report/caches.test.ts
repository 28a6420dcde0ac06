import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { seeded } from "../metrics/testing/runs";
import { checker } from "../run/testing/fuzz";
import { makeRun } from "../run/testing/make-run";
import { failureLeads } from "./alarm-curves/leads";
import { catchCurves } from "./alarm-curves/timing";
import { meanCurves } from "./mean-curves";
import { buildReport } from "./report";
import { taskCurves } from "./results";
import { horizonCurves } from "./trap/windows";

const { uniform, normal } = seeded(7);
const EPISODES = Array.from({ length: 90 }, (_, e) => {
  const failed = e % 5 < 2;
  const length = Math.round((failed ? 10 : 5) + 6 * uniform());
  const m = Array.from({ length }, (_, t) => normal() + (failed ? t / 8 : 0));
  const own = e < 20 ? { task: "c" } : { task: "ab"[e % 2] };
  return { ...own, stream: e % 3 ? "x" : "y", failed, onset: failed ? 6 : undefined, scores: { m } };
});

const EDIT = { task: "c", episode: "0", stream: "y", split: "test", review: "edited", onset: 1 };
const VALUES = {
  window: ["shortest-success", "whole", "matched-pairs", "fraction:0.5"],
  weighting: ["pairs", "tasks"],
  alpha: [0.1, 0.3],
  rule: ["auto", "constant", "band"],
  scope: ["all", "task"],
  holdOut: [null, { share: 0.5, seed: 0 }, { share: 0.5, seed: 1 }, { share: 0.7, seed: 0 }],
  thresholds: [{}, { m: 1 }, { m: 2 }, { timer: 4 }],
  tasks: [[], ["c"], ["a", "b"]],
  streams: [[], ["x"]],
  // Limits move only onsets that are marked from sensors.
  onsets: [DEFAULT_SETTINGS.onsets],
  onsetEdits: [[], [EDIT], [{ ...EDIT, onset: 8 }]],
};

const figuresOf = async (run, settings) => [
  buildReport(run, settings),
  await horizonCurves(run, settings, ["m"]),
  meanCurves(run, settings, ["m"]),
  ...[taskCurves, catchCurves, failureLeads].map((query) => query(run, settings, "m")),
];

// A cache whose key leaves out a setting would show the figures of the setting before.
test.each(Object.keys(DEFAULT_SETTINGS))("a change of %s gives the figures of a run that is opened anew", (key) => {
  const choices = Object.entries(VALUES).map(([name, values]) => [name, fc.constantFrom(...values)]);
  return checker(8)(fc.record(Object.fromEntries(choices)), async (others) => {
    const open = makeRun(EPISODES);
    for (const value of VALUES[key]) {
      const settings = { ...others, [key]: value };
      expect(await figuresOf(open, settings)).toEqual(await figuresOf(makeRun(EPISODES), settings));
    }
  });
});
