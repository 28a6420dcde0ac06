import { listSome, sum } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import { quote } from "../formats/refusal";
import { CALIBRATION, TEST } from "../run/episodes";
import { listExclusions, withExcluded } from "../run/excluded";
import type { Run } from "../run/run";
import { someNames, unplanned } from "./names";
import type { Protocol } from "./schema";
import { protocolOf } from "./settings-of";

/** What counts toward a plan: the episodes that were logged, excluded or not, and those declared lost. */
function tally(run: Run) {
  const { count, task, stream, split, failed, taskNames, streamNames } = withExcluded(run).episodes;
  const [byTask, streams] = [new Map<string, number>(), new Set<string>()];
  const calibration = { episodes: 0, successes: 0 };
  const addTest = (taskName: string, streamName: string): void => {
    byTask.set(taskName, (byTask.get(taskName) ?? 0) + 1);
    if (streamName !== "") streams.add(streamName);
  };
  const addCalibration = (maySucceed: boolean): void => {
    calibration.episodes++;
    calibration.successes += Number(maySucceed);
  };
  for (let e = 0; e < count; e++) {
    if (split[e] === TEST) addTest(taskNames[task[e]], streamNames[stream[e]]);
    if (split[e] === CALIBRATION) addCalibration(!failed[e]);
  }
  for (const lost of listExclusions(run).filter(({ logged }) => !logged)) {
    if (lost.split === "test") addTest(lost.task, lost.stream);
    if (lost.split === "calibration") addCalibration(true);
  }
  return { byTask, streams: [...streams], calibration };
}

/** How a run's episodes depart from its plan, as sentences. More episodes can mend a shortfall, but no excess. */
export function departuresOf(run: Run, protocol: Protocol): { shortfalls: string[]; excesses: string[] } {
  const { episodesPerTask, calibrationSuccesses = 0 } = protocol;
  const { calibrationEpisodes = 0 } = run.savedManifest;
  const { byTask, streams, calibration } = tally(run);
  const [shortfalls, excesses]: string[][] = [[], []];
  for (const [noun, { missing, extra }] of [
    ["tasks", unplanned(protocol.tasks, [...byTask.keys()])],
    ["streams", unplanned(protocol.streams, streams)],
  ] as const) {
    if (missing.length > 0) shortfalls.push(`Planned ${noun} have no test episode: ${someNames(missing)}.`);
    if (extra.length > 0) excesses.push(`The run has ${noun} that were not planned: ${someNames(extra)}.`);
  }
  const miscounted = (isOff: (count: number, planned: number) => boolean, remedy = ""): string[] => {
    const off = [...byTask].filter(([, count]) => isOff(count, episodesPerTask ?? count));
    const counts = off.map(([task, count]) => `${quote(task)} has ${count}`);
    return off.length > 0
      ? [`Each task was to have ${episodesPerTask} test episodes, but ${listSome(counts, 5)}.${remedy}`]
      : [];
  };
  shortfalls.push(...miscounted((count, planned) => count < planned, " Declare a lost one in exclusions.csv."));
  excesses.push(...miscounted((count, planned) => count > planned));
  if (calibration.successes < calibrationSuccesses) {
    const planned = counted(calibrationSuccesses, "calibration success");
    shortfalls.push(`The run was to have at least ${planned}, but has ${formatCount(calibration.successes)}.`);
  } else if (calibration.episodes < calibrationEpisodes) {
    const held = counted(calibrationEpisodes, "calibration episode");
    shortfalls.push(`The run held ${held} when it was started, and now has ${formatCount(calibration.episodes)}.`);
  }
  return { shortfalls, excesses };
}

export interface PlanProgress {
  /** Test episodes that count toward the plan, declared exclusions included. */
  done: number;
  /** Null unless the protocol plans both the tasks and their episodes. */
  planned: number | null;
  /** Nothing that was planned is lacking. False where `planned` is null. */
  complete: boolean;
}

export function planProgress(run: Run): PlanProgress {
  const protocol = protocolOf(run);
  const { byTask } = tally(run);
  const tasks = [...new Set(protocol?.tasks ?? byTask.keys())];
  const each = protocol?.episodesPerTask;
  const done = sum(tasks, (task) => Math.min(byTask.get(task) ?? 0, each ?? Infinity));
  if (!protocol?.tasks || each === undefined) return { done, planned: null, complete: false };
  return { done, planned: tasks.length * each, complete: departuresOf(run, protocol).shortfalls.length === 0 };
}
