import { listSome } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import type { Settings } from "../metrics/settings";
import type { ProtocolStatus } from "../protocol/status";
import type { Summary } from "./report-types";

/** Empty where every task is ranked. */
export function rankedClause({ counts: { tasks, rankedTasks } }: Pick<Summary, "counts">): string {
  return rankedTasks < tasks ? `; the ranking covers ${formatCount(rankedTasks)} of the ${counted(tasks, "task")}` : "";
}

/** 500 test episodes (420 successes, 80 failures) in 10 tasks (0, 1, …) and 1 stream (all) */
export function describeEpisodes({ counts, taskNames, streams }: Summary, most: number): string {
  const named = (names: string[], noun: string): string =>
    `${counted(names.length, noun)}${names.length <= most ? ` (${names.join(", ")})` : ""}`;
  const outcomes = `${counted(counts.successes, "success")}, ${counted(counts.failures, "failure")}`;
  const where = `${named(taskNames, "task")} and ${named(streams, "stream")}`;
  return `${counted(counts.episodes, "test episode")} (${outcomes}) in ${where}${rankedClause({ counts })}`;
}

/** Every setting in force, exactly. Onset limits are named only for a run with sensor logs. */
export function describeSettings(settings: Settings, sensed: boolean): string {
  const { window, weighting, alpha, rule, scope, holdOut, thresholds, tasks, streams, onsets } = settings;
  const limits = Object.entries(onsets).map(([limit, value]) => `${limit} ${value ?? "default"}`);
  return [
    ...Object.entries({ window, weighting, alpha, rule, scope }).map((pair) => pair.join(" ")),
    ...(holdOut ? [`hold-out ${holdOut.share} with seed ${holdOut.seed}`] : []),
    ...Object.entries(thresholds).map(([monitor, value]) => `threshold of ${monitor} ${value}`),
    ...(tasks.length > 0 ? [`only tasks (${tasks.join(", ")})`] : []),
    ...(streams.length > 0 ? [`only streams (${streams.join(", ")})`] : []),
    ...(sensed ? [`onset limits (${limits.join(", ")})`] : []),
  ].join(", ");
}

/** registered, 2 declared exclusions */
export const statusLabel = ({ status, exclusions }: Pick<ProtocolStatus, "status" | "exclusions">): string =>
  exclusions.length > 0 ? `${status}, ${counted(exclusions.length, "declared exclusion")}` : status;

/** The status, with the start of the digest and whatever the word does not cover. */
export function describeStatus(protocol: ProtocolStatus): string {
  const { status, digest, unregisteredMonitors, leadReason } = protocol;
  const cited = digest && status !== "unregistered" ? ` (${digest.slice(0, "sha256:".length + 12)})` : "";
  return [
    statusLabel(protocol) + cited,
    ...(unregisteredMonitors.length > 0 ? [`not registered: ${listSome(unregisteredMonitors, 8)}`] : []),
    ...(leadReason ? [`lead time exploratory, since ${leadReason}`] : []),
  ].join("; ");
}

/** episode 7 of task lift (emergency stop; no log) */
export function describeExclusion(exclusion: ProtocolStatus["exclusions"][number]): string {
  const { benchmark, task, episode, stream, split, reason, logged } = exclusion;
  const within = (word: string, name = ""): string => (name === "" || name === "all" ? "" : ` ${word} ${name}`);
  const where = `${within("of task", task)}${within("in stream", stream)}${within("on", benchmark)}`;
  return `${split === "test" ? "" : `${split} `}episode ${episode}${where} (${reason}${logged ? "" : "; no log"})`;
}

const LISTED_EXCLUSIONS = 10;

export const REWRITTEN =
  "The protocol was rewritten for blind review with the same rules, so its digest is not the one that was locked.";

/** Why the status is not plainly `registered`, as sentences. */
export function explainStatus({ mismatches, changes, exclusions, anonymous, digest }: ProtocolStatus): string[] {
  const changed = changes.map(({ what, locked, now }) => `Changed since the lock: ${what}, from ${locked} to ${now}.`);
  const excluded = `Excluded from the results: ${listSome(exclusions.map(describeExclusion), LISTED_EXCLUSIONS)}.`;
  return [
    ...(mismatches.length > 0 ? mismatches : changed),
    ...(exclusions.length > 0 ? [excluded] : []),
    ...(anonymous && digest ? [REWRITTEN] : []),
  ];
}

/** What every figure carries. `most` is how many tasks or streams are named before they are only counted. */
export function provenanceLines(summary: Summary, most: number): string[] {
  return [
    `${summary.name} (${summary.origin}): ${describeEpisodes(summary, most)}.`,
    `Settings: ${describeSettings(summary.settings, summary.hasSensors)}.`,
    `Protocol: ${describeStatus(summary.protocol)}.`,
  ];
}
