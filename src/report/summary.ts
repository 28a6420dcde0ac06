import { counted, formatCount } from "../formats/counts";
import { checkSettings } from "../metrics/check-settings";
import { clustersOf } from "../metrics/clusters";
import { type Cohort, cohortOf } from "../metrics/cohort";
import { onsetsOf, withOnset } from "../metrics/lead";
import { monitorNamesOf } from "../metrics/scorer";
import type { OnsetSettings, Settings, WindowSettings } from "../metrics/settings";
import type { Onsets } from "../onsets/onsets";
import { protocolOf } from "../protocol/settings-of";
import { protocolStatus } from "../protocol/status";
import { CALIBRATION, TRAIN } from "../run/episodes";
import type { Run } from "../run/run";
import type { Overview, ReportNotice, Summary } from "./report-types";
import { tasksUnder } from "./tasks";

function countOnsets(cohort: Cohort, onsets: Onsets): Summary["onsets"] {
  const { failures, successes, episodes } = cohort;
  const recorded = withOnset(cohort, onsets).length;
  const cause = failures.length > 0 ? "no test failure has a recorded onset" : "no test episode failed";
  return {
    recorded,
    missing: failures.length - recorded,
    edited: failures.filter((e) => onsets.origin[e] === "edited").length,
    ignored: successes.filter((e) => !Number.isNaN(episodes.statedOnset[e])).length,
    reason: recorded > 0 ? null : `Lead time is not measured: ${cause}.`,
  };
}

type OverviewSettings = WindowSettings & OnsetSettings & Pick<Settings, "holdOut">;

function notesOn({ counts, onsets }: Omit<Overview, "notices">, settings: OverviewSettings): ReportNotice[] {
  const notes: ReportNotice[] = [];
  const note = (code: string, message: string): number => notes.push({ code, level: "note", message });
  if (settings.tasks.length + settings.streams.length > 0) {
    note("filtered", "Figures are for the chosen tasks and streams. Thresholds are still set on the whole run.");
  }
  if (counts.clusters < counts.episodes) {
    const starts = `The ${counted(counts.episodes, "test episode")} come from ${counted(counts.clusters, "start")}`;
    note(
      "clusters",
      `${starts} (a repeated initial state, or one id in several streams). Intervals and tests count each start once.`,
    );
  }
  if (settings.holdOut && counts.calibration > 0) {
    note("hold-out-unused", "No successes are held out, since the run has calibration episodes to set thresholds on.");
  }
  if (onsets.recorded > 0 && onsets.missing > 0) {
    const share = `${formatCount(onsets.missing)} of ${counted(counts.failures, "failure")}`;
    note("failures-without-onset", `Lead time leaves out ${share}, for want of an onset.`);
  }
  if (onsets.ignored > 0) {
    note("onsets-on-successes", `Lead time ignores the onset stated for ${counted(onsets.ignored, "success")}.`);
  }
  return notes;
}

/** When the methods last changed in a way that moves figures. No older method is kept. */
const CORRECTED_AT = Date.parse("2027-01-02T16:00:00Z");

function olderLock(run: Run): ReportNotice[] {
  const lockedAt = protocolOf(run)?.lockedAt;
  if (!lockedAt || Date.parse(lockedAt) >= CORRECTED_AT) return [];
  const message =
    "The protocol was locked before timertrap corrected its intervals, tests, matched pairs and bands, so figures " +
    "may have moved since. The changelog says which.";
  return [{ code: "older-lock", level: "note", message }];
}

/** Reads no score, so it is ready before any monitor's figures are. */
export function buildOverview(run: Run, settings: OverviewSettings): Overview {
  const cohort = cohortOf(run, settings);
  const onsets = onsetsOf(run, settings);
  const timeUnit = run.manifest.timeUnit ?? null;
  const { tasks, notices } = tasksUnder(cohort, settings.window, timeUnit);
  const inSplit = (split: number): number => run.episodes.split.filter((own) => own === split).length;
  const overview = {
    name: run.name,
    // No edit of the mapping takes the label off simulated data.
    origin: run.savedManifest.origin === "simulated" ? "simulated" : (run.manifest.origin ?? "logged"),
    source: run.manifest.source ?? null,
    licence: run.manifest.licence ?? null,
    timeUnit,
    hasSensors: run.sensors !== null,
    taskNames: cohort.tasks.map(({ name }) => name),
    streams: cohort.streams.map(({ name }) => name),
    monitorNames: monitorNamesOf(run),
    counts: {
      episodes: cohort.members.length,
      successes: cohort.successes.length,
      failures: cohort.failures.length,
      tasks: cohort.tasks.length,
      rankedTasks: cohort.ranked.length,
      clusters: clustersOf(run.episodes, cohort.members).count,
      calibration: inSplit(CALIBRATION),
      train: inSplit(TRAIN),
    },
    tasks,
    onsets: countOnsets(cohort, onsets),
  };
  return {
    ...overview,
    notices: [...run.notices, ...notices, ...onsets.notices, ...notesOn(overview, settings), ...olderLock(run)],
  };
}

export function buildSummary(run: Run, settings: Settings): Summary {
  checkSettings(run, settings);
  return { ...buildOverview(run, settings), settings, protocol: protocolStatus(run, settings) };
}
