// What was said while the logs were read names their files and columns. A copy says it anew, from the kind of each
// notice and its count alone. All that is said of the figures is computed from the copy in any case.

import { counted } from "../../formats/counts";
import { noticesOfAnswers } from "../../load/notices";
import { PROTOCOL_SET_ASIDE } from "../../protocol/mismatches";
import { IN_PROGRESS, STILL_RUNNING } from "../../run/in-progress";
import type { Manifest } from "../../run/manifest";
import { ANSWERS, type Notice, OPEN_QUESTION } from "../../run/notice";
import type { Rename } from "./names";

/** By the start of a finding's id. */
const DOUBTS = Object.entries({
  along:
    "Within a task, the failure rate differs along another column. A monitor that only tells those apart would rank well.",
  copies: "Some episodes have the very scores of another.",
  done: "An episode's end may be marked otherwise than it was read.",
  gripper: "The gripper's command may have the opposite sense.",
  "late starts": "Episodes start at different times, so the time may be a counter that they share.",
  "one task": "No column is known as the task, but one may be it.",
  "onset unit": "The onsets may be in another unit than the time.",
  padding: "Episodes may be padded beyond their end.",
  progress: "The time may be a share of each episode's length.",
  "repeated ids": "An episode's id starts over, so it may stand for several episodes.",
  "sensor unit": "The sensors' times may be in another unit than the scores'.",
  tables: "A table could not be joined to the others.",
  time: "The column of times does not rise as a time would.",
  "two names": "One monitor may have been logged under two names.",
  unfinished: "The log may have broken off in some episodes, which count as failures.",
});

const doubtOf = ({ finding }: Notice): [id: string | undefined, text: string] =>
  DOUBTS.find(([id]) => finding?.startsWith(id)) ?? [undefined, "The audit doubted how the logs were read."];

const episodes = ({ count }: Notice): string => (count === undefined ? "Episodes" : counted(count, "episode"));

const WORDINGS = new Map<string, (notice: Notice) => string>(
  Object.entries({
    "taken-as-it-is": (notice) => `${doubtOf(notice)[1]} The author answered that the logs are right as they are.`,
    [OPEN_QUESTION]: (notice) => `${doubtOf(notice)[1]} The author has not said whether that is so.`,
    audit: (notice) => doubtOf(notice)[1],
    [IN_PROGRESS]: () => "The run was in progress, and short of its plan.",
    [STILL_RUNNING]: () => "Episodes that may still have been running are left out.",
    unfinished: (notice) => `${episodes(notice)} that the log broke off in: left out.`,
    copies: (notice) => `${episodes(notice)} with the very scores of another: left out.`,
    padding: () => "Rows after the end of an episode were dropped as padding.",
    "wall-clock": () => "The time was taken for a wall clock: each episode starts at its first sample.",
    "failures-without-samples": () =>
      "Some failures have no length of their own, and were given the time limit, or else 0.",
    "files-left-out": () => "Files of the folder were left out by run.json.",
    "split-from-name": () => "Splits were taken from the names of the files or their folders.",
    "task-from-file": () => "No column named the task, so each file was taken for a task.",
    "one-task": () =>
      "No column names the task, so all episodes are ranked as one. If there are several tasks, their difficulty counts as skill.",
    "lookalike-tasks": () => "The names of two tasks differed only in case or spacing, and they are ranked apart.",
    "exclusions-unmatched": () => "Some declared exclusions fit no episode of the run, and exclude nothing.",
    [PROTOCOL_SET_ASIDE]: () => "protocol.json is not the one that the run cites, and cannot be used. It is set aside.",
    direction: () => "A high score is taken to mean failure, though the name of a monitor suggested the opposite.",
    "exclusions-misnamed": () => "A file that was named like a list of exclusions excluded no episode.",
    "threshold-unit": () => "A saved band varies with time, and its file and the run do not both state the unit.",
    "threshold-unused": () => "A threshold file was not used, since the protocol does not hold it.",
  } satisfies Record<string, (notice: Notice) => string>),
);

const UNLISTED: Notice = {
  code: "withheld",
  level: "warning",
  message: "Reading the logs gave another warning, whose words are withheld for blind review.",
};

/** A note of an unlisted kind is left out. That there was a warning is never left out. `manifest` is the copy's. */
export function anonymousNotices(notices: Notice[], manifest: Manifest, rename: Rename): Notice[] {
  const worded = notices.flatMap((notice): Notice[] => {
    const { code, level, monitor, count } = notice;
    if (code === ANSWERS) return noticesOfAnswers(manifest);
    const message = WORDINGS.get(code)?.(notice);
    if (message === undefined) return level === "warning" ? [UNLISTED] : [];
    return [
      { code, level, message, monitor: monitor && rename("monitor", monitor), finding: doubtOf(notice)[0], count },
    ];
  });
  return [...new Map(worded.map((notice) => [`${notice.message} ${notice.monitor}`, notice])).values()];
}
