import { unique } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import { monitorNamesOf } from "../metrics/scorer";
import type { Settings } from "../metrics/settings";
import { hasProtocolSetAside } from "../protocol/mismatches";
import { type Protocol, readProtocol } from "../protocol/schema";
import { exportedSettings, protocolSettings, settingsOf } from "../protocol/settings-of";
import type { Run } from "../run/run";
import { STUDY_FILE } from "../run/study-file";
import { loneRunOf, type Study, type StudyPlan } from "./study";

export const protocolOfPlan = ({ protocol }: StudyPlan): Protocol | null =>
  protocol === null ? null : readProtocol(protocol);

/** The defaults, then the study's protocol, then the settings that it was exported with. */
export function planSettings(plan: StudyPlan): Settings {
  const exported = plan.manifest.exported?.settings;
  return exported === undefined ? protocolSettings(protocolOfPlan(plan)) : exportedSettings(STUDY_FILE, exported);
}

/** What a study opens with. */
export function studySettings(study: Study): Settings {
  const run = loneRunOf(study);
  return run ? settingsOf(run) : planSettings(study.plan);
}

/** Without the tasks, streams and monitors that only other runs have. Null if a filter leaves it nothing. */
export function settingsForRun(run: Run, settings: Settings): Settings | null {
  const { taskNames, streamNames } = run.episodes;
  const tasks = settings.tasks.filter((name) => taskNames.includes(name));
  const streams = settings.streams.filter((name) => streamNames.includes(name));
  if (settings.tasks.length > 0 && tasks.length === 0) return null;
  if (settings.streams.length > 0 && streams.length === 0) return null;
  const monitors = monitorNamesOf(run);
  const thresholds = Object.fromEntries(
    Object.entries(settings.thresholds).filter(([name]) => monitors.includes(name)),
  );
  return { ...settings, tasks, streams, thresholds };
}

/** A name that no run has is misspelt. That can be told only once every run is open. */
export function checkStudySettings({ plan, runs }: Study, { tasks, streams, thresholds }: Settings): void {
  if (runs.size < plan.runs.length) return;
  const unknown = (kind: string, wanted: string[], namesOf: (run: Run) => string[]) => {
    const known = wanted.length > 0 ? unique([...runs.values()].flatMap(namesOf)) : [];
    return wanted
      .filter((name) => !known.includes(name))
      .map((name) => ({ message: `No run has the ${kind} ${quote(name)}.`, remedy: "Check its spelling." }));
  };
  // A slip in an edited protocol must not hide the mismatch.
  const monitors = [...runs.values()].some(hasProtocolSetAside) ? [] : Object.keys(thresholds);
  const problems = [
    ...unknown("monitor", monitors, monitorNamesOf),
    ...unknown("task", tasks, ({ episodes }) => episodes.taskNames),
    ...unknown("stream", streams, ({ episodes }) => episodes.streamNames),
  ];
  if (problems.length > 0) throw new Refusal(problems);
}
