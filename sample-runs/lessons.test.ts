import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { onsetsOf } from "../src/metrics/lead";
import { loadPaths } from "../src/node/read-paths";
import { settingsOf } from "../src/protocol/settings-of";
import { buildReport } from "../src/report/report";
import { arm } from "./simulator/arm/sample";

const open = (folder) => loadPaths([fileURLToPath(new URL(folder, import.meta.url))]);

async function reportOf(folder) {
  const run = await open(folder);
  return buildReport(run, settingsOf(run));
}

test("each monitor of tabletop teaches its lesson", async () => {
  const { forecaster, late_detector, disguised_timer, task_guesser, timer } = (await reportOf("tabletop")).monitors;
  expect(timer.ranking.auc).toBe(0.5);
  expect(forecaster.ranking.interval[0]).toBeGreaterThan(0.7);
  expect(forecaster.lead.median).toBeGreaterThan(0);
  expect(late_detector.alarms.caughtRate).toBeGreaterThan(0.8);
  expect(late_detector.lead.median).toBeLessThan(0);
  expect(disguised_timer.ladder.withinWhole).toBeGreaterThan(0.95);
  expect(task_guesser.ladder.pooledCut).toBeGreaterThan(0.65);
  for (const { ranking } of [disguised_timer, task_guesser]) expect(Math.abs(ranking.auc - 0.5)).toBeLessThan(0.08);
});

test("the monitors of drift rank alike, and only the adaptive one keeps its false-alarm rate", async () => {
  const { adaptive, frozen } = (await reportOf("drift")).monitors;
  expect(adaptive.ranking).toEqual(frozen.ranking);
  expect(Math.abs(adaptive.alarms.falseAlarmRate - 0.1)).toBeLessThan(0.04);
  expect(frozen.alarms.interval[0]).toBeGreaterThan(0.2);
});

test("the arm's files state no onset, and yield the simulator's", async () => {
  const run = await open("arm");
  const { time, kind } = onsetsOf(run, settingsOf(run));
  const { id, task, taskNames, statedOnset } = run.episodes;
  expect(statedOnset.every(Number.isNaN)).toBe(true);
  const failures = arm(3).truths.filter(({ failed }) => failed);
  const right = failures.filter((truth) => {
    const e = id.findIndex((name, i) => name === truth.episode && taskNames[task[i]] === truth.task);
    return truth.onset ? kind[e] === truth.onset.kind && Math.abs(time[e] - truth.onset.time) <= 0.2 : kind[e] === null;
  });
  expect(right.length / failures.length).toBeGreaterThanOrEqual(0.95);
  expect(new Set(kind)).toEqual(new Set([null, "missed-grasp", "slip", "misplacement"]));
});

test("the registered study is registered", async () => {
  expect((await reportOf("registered")).protocol).toMatchObject({ status: "registered", unregisteredMonitors: [] });
});
