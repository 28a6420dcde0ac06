import { gather, median } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import { quote } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import type { Cohort, CohortTask } from "../metrics/cohort";
import type { RankingWindow } from "../metrics/settings";
import { cutoffEpisode, cutoffOf, outlastedSuccesses } from "../metrics/windows";
import { keyOf } from "../run/episodes";
import { formatTime } from "./format";
import type { ReportNotice, TaskReport } from "./report-types";

const NAMED_EPISODES = 5;

const medianSuccess = ({ episodes: { end } }: Cohort, task: CohortTask): number =>
  median(gather(task.successes, (e) => end[e]).sort());

function earlyFailures(cohort: Cohort, task: CohortTask, name: RankingWindow): number[] {
  const [{ end }, cutoff] = [cohort.episodes, cutoffOf(cohort, task, name)];
  if (cutoff === null || cutoff === Infinity) return [];
  return [...task.failures.filter((e) => end[e] < cutoff)];
}

/** A failure that outlasts every success is seen for longest, however far off the cutoff is. */
function seenLess(cohort: Cohort, task: CohortTask, name: RankingWindow): number[] {
  const { end } = cohort.episodes;
  const longestSuccess = task.successes.reduce((longest, e) => Math.max(longest, end[e]), 0);
  return earlyFailures(cohort, task, name).filter((e) => end[e] < longestSuccess);
}

function isCollapsed(cohort: Cohort, task: CohortTask, name: RankingWindow): boolean {
  const cutoff = cutoffOf(cohort, task, name);
  return name.startsWith("shortest") && cutoff !== null && cutoff < medianSuccess(cohort, task) / 4;
}

function taskReport(cohort: Cohort, task: CohortTask, name: RankingWindow): TaskReport {
  const [cutoff, episode] = [cutoffOf(cohort, task, name), cutoffEpisode(task, name)];
  const [successes, failures] = [task.successes.length, task.failures.length];
  return {
    title: cohort.episodes.taskTitles[task.index],
    successes,
    failures,
    cutoff: cutoff === Infinity ? null : cutoff,
    cutoffEpisode: episode === null ? null : keyOf(cohort.episodes, episode),
    collapsed: isCollapsed(cohort, task, name),
    earlyFailures: earlyFailures(cohort, task, name).length,
    reason: successes && failures ? null : `The task has no ${failures ? "success" : "failure"} to rank against.`,
  };
}

/** Whether length says nothing about the outcome in any ranked task, so that there is no trap to fall into. */
export function equallyLong({ ranked, episodes: { end } }: Cohort): boolean {
  return ranked.length > 0 && ranked.every((task) => end[task.shortest] === end[task.longest]);
}

function windowNotices(cohort: Cohort, name: RankingWindow, unit: string | null): ReportNotice[] {
  const { episodes, ranked } = cohort;
  const notices: ReportNotice[] = [];
  const warn = (code: string, message: string, offerWindow: RankingWindow, atFault: number[] = []): void => {
    const named = atFault.slice(0, NAMED_EPISODES).map((index) => ({ index, key: keyOf(episodes, index) }));
    notices.push({ code, level: "warning", message, offerWindow, episodes: named });
  };
  const label = (e: number): string =>
    `episode ${quote(episodes.id[e])} of task ${quote(episodes.taskNames[episodes.task[e]])}`;

  const collapsed = ranked.filter((task) => isCollapsed(cohort, task, name));
  for (const task of collapsed.slice(0, NAMED_EPISODES)) {
    const e = cutoffEpisode(task, name) as number;
    const [cutoff, usual] = [episodes.end[e], medianSuccess(cohort, task)].map((time) => formatTime(time, unit));
    const cause = `${label(e)} ends at ${cutoff}, against a median success of ${usual}`;
    warn(
      "collapsed-cutoff",
      `A cutoff has collapsed: ${cause}. That task is ranked on its opening only.`,
      "matched-pairs",
      [e],
    );
  }
  if (collapsed.length > NAMED_EPISODES) {
    const others = counted(collapsed.length - NAMED_EPISODES, "more task");
    warn("collapsed-cutoff", `The cutoff has collapsed in ${others}.`, "matched-pairs");
  }

  const successes = ranked.reduce((count, task) => count + outlastedSuccesses(cohort, task, name), 0);
  const failures = ranked.flatMap((task) => seenLess(cohort, task, name));
  if (failures.length > 0) {
    const who =
      failures.length === 1
        ? `1 failure, ${label(failures[0])}, ends`
        : `${formatCount(failures.length)} failures, such as ${label(failures[0])}, end`;
    // A window that outlasts successes lifts the timer by more, as a rule.
    const effect = `Less is seen of such a failure than of a longer success${successes > 0 ? "" : ", which pulls the timer down"}.`;
    const also = name === "shortest-success" ? "" : " and before a success";
    warn("early-failures", `${who} before the cutoff${also}. ${effect}`, "matched-pairs", failures);
  }

  const trap = "so a monitor earns credit for merely noticing that an episode has run long.";
  if (name === "whole" && successes > 0) {
    warn("window-leaks-length", `Whole episodes are ranked, ${trap}`, "shortest-success");
  } else if (successes > 0) {
    warn("window-leaks-length", `The window outlasts ${counted(successes, "success")}, ${trap}`, "shortest-success");
  }

  if (equallyLong(cohort)) {
    const message =
      "Within each task, all episodes are equally long. If the logs are padded after a success, name the column that " +
      "says where episodes end: padding lets a monitor see the outcome.";
    notices.push({ code: "equal-lengths", level: "warning", message });
  }
  return notices;
}

const windows = createCache<{ tasks: Record<string, TaskReport>; notices: ReportNotice[] }>(4);

/** Each task under a window, and what a reader should know of that window. */
export function tasksUnder(cohort: Cohort, name: RankingWindow, unit: string | null) {
  return windows(cohort, name, () => ({
    tasks: Object.fromEntries(cohort.tasks.map((task) => [task.name, taskReport(cohort, task, name)])),
    notices: windowNotices(cohort, name, unit),
  }));
}
