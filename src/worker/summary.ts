import type { Settings } from "../metrics/settings";
import { type PlanProgress, planProgress } from "../protocol/progress";
import { settingsOf } from "../protocol/settings-of";
import { protocolStatus } from "../protocol/status";
import { CALIBRATION, TEST } from "../run/episodes";
import { isInProgress, STILL_RUNNING } from "../run/in-progress";
import type { Manifest } from "../run/manifest";
import { type Notice, OPEN_QUESTION } from "../run/notice";
import type { Reading } from "../run/reading";
import { type Run, savedThresholdsOf, TIMER } from "../run/run";
import { testedSlices } from "../run/slices";
import type { ThresholdFile } from "../run/threshold-file";

/** What the page knows of a run without asking: nothing here depends on a setting. */
export interface RunSummary {
  name: string;
  origin: Manifest["origin"];
  timeUnit: string | undefined;
  manifest: Manifest;
  reading: Reading;
  /** The timer is last. */
  monitors: string[];
  /** The tasks that have test episodes. `taskTitles` is in the same order. */
  tasks: string[];
  taskTitles: (string | null)[];
  streams: string[];
  /** The tasks and streams of every split. */
  allTasks: string[];
  allStreams: string[];
  /** The values of the column that its study slices by. */
  slices: string[];
  hasSensors: boolean;
  hasCalibration: boolean;
  savedThresholds: ThresholdFile[];
  /** The monitors that log their own threshold, or only their alarms. */
  withOwnThreshold: string[];
  /** Whether it cites a protocol, and which of its monitors that protocol does not define. */
  citesProtocol: boolean;
  unregisteredMonitors: string[];
  /** What a published run never answered. It stands above every view. */
  openQuestions: Notice[];
  progress: PlanProgress;
  /** It is watched, and short of its plan. */
  inProgress: boolean;
  /** What a watched run leaves out for now, in sentences. */
  heldBack: string[];
  defaults: Settings;
}

export function summarise(run: Run): RunSummary {
  const { episodes, manifest } = run;
  const testedTasks = new Set(episodes.task.filter((_, e) => episodes.split[e] === TEST));
  const testedStreams = new Set(episodes.stream.filter((_, e) => episodes.split[e] === TEST));
  const defaults = settingsOf(run);
  const { status, unregisteredMonitors } = protocolStatus(run, defaults);
  return {
    name: run.name,
    // Read from the saved run.json, so that no edited or linked mapping can remove the label "simulated".
    origin: run.savedManifest.origin === "simulated" ? "simulated" : manifest.origin,
    timeUnit: manifest.timeUnit,
    manifest,
    reading: run.reading,
    monitors: [...run.monitors.map(({ name }) => name), TIMER],
    tasks: episodes.taskNames.filter((_, t) => testedTasks.has(t)),
    taskTitles: episodes.taskTitles.filter((_, t) => testedTasks.has(t)),
    streams: episodes.streamNames.filter((_, s) => testedStreams.has(s)),
    allTasks: episodes.taskNames,
    allStreams: episodes.streamNames,
    slices: testedSlices(run),
    hasSensors: run.sensors !== null,
    hasCalibration: episodes.split.includes(CALIBRATION),
    savedThresholds: savedThresholdsOf(run),
    withOwnThreshold: run.monitors.filter(({ threshold }) => threshold).map(({ name }) => name),
    citesProtocol: status !== "unregistered",
    unregisteredMonitors,
    openQuestions: run.notices.filter(({ code }) => code === OPEN_QUESTION),
    progress: planProgress(run),
    inProgress: isInProgress(run),
    heldBack: run.notices.filter(({ code }) => code === STILL_RUNNING).map(({ message }) => message),
    defaults,
  };
}
