import { quote } from "../formats/refusal";
import type { Episodes, OnsetEdit } from "../run/episodes";
import { SENSOR_CHANNELS, type SensorLog } from "../run/sensor-log";
import type { Inspection } from "./inspection";
import type { OnsetNotice } from "./onsets";
import { LARGEST_SCENE, lacksGrasp, WIDEST_GRIPPER } from "./usability";

const warning = (code: string, message: string): OnsetNotice => ({ code, level: "warning", message });

export function missingChannels({ channels, files }: SensorLog): OnsetNotice | null {
  const missing = SENSOR_CHANNELS.filter((channel) => !channels[channel]);
  if (missing.length === 0) return null;
  const lacks = (prefix: string): boolean => missing.some((channel) => channel.startsWith(prefix));
  const lost = [
    (lacks("object") || lacks("hand")) && "a slip shows only when the fingers close",
    (lacks("object") || lacks("goal")) && "no misplacement can be marked",
  ];
  const effect = lacks("gripper") ? "no onset can be marked" : lost.filter(Boolean).join(" and ");
  const named = `${files.slice(0, 3).map(quote).join(", ")}${files.length > 3 ? ", …" : ""}`;
  return warning(
    "sensor-columns-missing",
    `The sensor logs (${named}) are missing ${missing.join(", ")}, so ${effect}. ` +
      'Log these columns, or map them under "sensors" in run.json.',
  );
}

export function holdUnstated(timeUnit: string): OnsetNotice {
  return warning(
    "sensor-hold-unstated",
    `Time is in ${quote(timeUnit)}, and the default hold of 0.2 is in seconds, so the sensors mark no onset. ` +
      `State "hold" in the run's unit, under "onsets" in protocol.json or with the onset limits.`,
  );
}

export function unmatchedEdits(count: number): OnsetNotice {
  const message = `Onset edits that name no failure of this run are not used: ${count}. Check their task, episode, stream and split.`;
  return warning("onset-edits-unmatched", message);
}

export function misalignedMarks(marks: OnsetEdit[]): OnsetNotice {
  return warning(
    "onset-marks-misaligned",
    `Onsets that were marked under another alignment of the videos are not used: ${marks.length}. The first was marked ` +
      `at ${quote(marks[0].alignment ?? "")}. Mark them again, or go back to that alignment.`,
  );
}

export function editsOutside(episodes: Episodes, outside: [number, OnsetEdit][]): OnsetNotice {
  const [e, { episode, task, onset }] = outside[0];
  return warning(
    "onset-edits-outside",
    `Onset edits that lie outside their episode are not used: ${outside.length}. The first puts episode ${quote(episode)} ` +
      `of task ${quote(task)} at ${onset}, and it runs from 0 to ${brief(episodes.end[e])}. Review them again.`,
  );
}

interface Case {
  code: string;
  level: OnsetNotice["level"];
  applies(inspection: Inspection): boolean;
  /** Continues "In 3 of 20 failures". */
  says(example: Inspection, end: number): string;
}

const brief = (value: number): number => Number(value.toPrecision(12));

function spanOf({ readings: { width, command, object, hand } }: Inspection, end: number): string {
  const tracks = [width, command, object, hand].filter(({ time }) => time.length > 0);
  const { time } = tracks.find(({ time }) => !time.some((moment) => moment >= 0 && moment <= end)) ?? width;
  return `its readings run from ${brief(time[0])} to ${brief(time[time.length - 1])} and the episode from 0 to ${brief(end)}`;
}

const CASES: Case[] = [
  {
    code: "sensor-no-readings",
    level: "warning",
    applies: ({ unusable }) => unusable === "no-readings",
    says: () =>
      "there are no gripper readings, so there is no onset. Check the task and episode names in the sensor logs.",
  },
  {
    code: "sensor-no-overlap",
    level: "warning",
    applies: ({ unusable }) => unusable === "no-overlap",
    says: (example, end) =>
      `the sensor times do not overlap the episode's, so there is no onset: ${spanOf(example, end)}. ` +
      "Log sensors on the scores' clock, from the same zero.",
  },
  {
    code: "sensor-width-unit",
    level: "warning",
    applies: ({ unusable }) => unusable === "width-unit",
    says: () =>
      `gripper_width is over ${WIDEST_GRIPPER}, which looks like millimetres, so there is no onset. Convert it to metres.`,
  },
  {
    code: "sensor-position-unit",
    level: "warning",
    applies: ({ unusable }) => unusable === "position-unit",
    says: () =>
      `positions lie over ${LARGEST_SCENE} apart or high, which looks like millimetres, so there is no onset. ` +
      "Convert them to metres, in one frame.",
  },
  {
    code: "sensor-out-of-step",
    level: "warning",
    applies: ({ outOfStep }) => outOfStep,
    says: (example, end) =>
      `the sensor log is far shorter or longer than the episode, so an onset may be wrong: ${spanOf(example, end)}. ` +
      "Check that sensor times are in the scores' unit and cover the episode.",
  },
  {
    code: "sensor-tags-unseen",
    level: "warning",
    applies: ({ findings }) => findings?.decisive === null && findings.unseen,
    says: () => "the tags did not show the held object, or where it came to rest, and there is no onset. Review them.",
  },
  {
    code: "sensor-onset-maybe-late",
    level: "warning",
    applies: ({ findings }) => Boolean(findings?.decisive && findings.maybeLate),
    says: () =>
      "the held object was unseen for a time before the onset, which trusts the fingers. " +
      "If it slipped unseen, the onset is late and the lead time too long. Review them.",
  },
  {
    code: "sensor-no-grasp",
    level: "warning",
    applies: ({ findings, readings }) => findings?.decisive === null && lacksGrasp(readings),
    says: () =>
      "the fingers move, but gripper_command never turns from open (0) to close (1), so there is no onset. " +
      "Log the command from before the grasp.",
  },
  {
    code: "sensor-no-event",
    level: "note",
    applies: ({ findings, readings }) => findings?.decisive === null && !findings.unseen && !lacksGrasp(readings),
    says: () => "the sensors show no event that the arm did not recover from, as in a stall, so there is no onset.",
  },
];

/** Why this one episode's sensors can mark nothing, as a sentence. */
export function describeUnusable(inspection: Inspection, end: number): string | null {
  const found = inspection.unusable && CASES.find(({ applies }) => applies(inspection));
  return found ? `In this episode ${found.says(inspection, end)}` : null;
}

/** Counts the failures, of every split, that were left to the sensors and got no onset or a doubtful one. */
export function countedNotices(episodes: Episodes, inspections: [number, Inspection][]): OnsetNotice[] {
  return CASES.flatMap(({ code, level, applies, says }) => {
    const found = inspections.filter(([, inspection]) => applies(inspection));
    if (found.length === 0) return [];
    const [e, example] = found[0];
    const which = `episode ${quote(episodes.id[e])} of task ${quote(episodes.taskNames[episodes.task[e]])}`;
    const count = `${found.length} of the ${inspections.length} failures with no stated onset`;
    return [{ code, level, message: `In ${count} (all splits; first is ${which}), ${says(example, episodes.end[e])}` }];
  });
}
