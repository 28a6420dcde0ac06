import { quote, Refusal } from "../formats/refusal";
import { type EpisodeKey, keyOf } from "../run/episodes";
import { inspector } from "./inspection";
import { ruleLimits } from "./limits";
import { momentText, type OnsetKind, type Onsets } from "./onsets";
import { type OnsetInputs, resolveOnsets } from "./resolve";
import { hasGripper } from "./usability";

interface OnsetRow extends EpisodeKey {
  onset: number | null;
  kind: OnsetKind | null;
}

/** A list of nothing but nulls would read as a run of stalls, when it is the sensors that are at fault. */
function refuseUnusable(
  { episodes, sensors, limits, timeUnit }: OnsetInputs,
  onsets: Onsets,
  failures: number[],
): void {
  if (!sensors || failures.length === 0 || failures.some((e) => onsets.origin[e] !== null)) return;
  const inspect = inspector(episodes, sensors, ruleLimits(limits, timeUnit));
  if (failures.some((e) => inspect(e).findings)) return;
  if (hasGripper(sensors) && failures.every((e) => inspect(e).unusable === "no-readings")) return;
  throw new Refusal(onsets.notices.map(({ message }) => ({ message: "The sensors cannot be used.", remedy: message })));
}

const plain = (name: string): string => (/\p{Cc}/u.test(name) ? quote(name) : name);

function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, c) => rows.reduce((widest, row) => Math.max(widest, row[c].length), 0));
  return rows.map((row) =>
    row
      .map((cell, c) => cell.padEnd(widths[c]))
      .join("  ")
      .trimEnd(),
  );
}

function tableOf({ episodes, timeUnit }: OnsetInputs, onsets: Onsets, failures: number[]): string {
  const header = ["task", "episode", "stream", "split", timeUnit ? `onset (${timeUnit})` : "onset", "kind", "origin"];
  const rows = failures.map((e) => {
    const { task, episode, stream, split } = keyOf(episodes, e);
    const onset = Number.isNaN(onsets.time[e])
      ? "none"
      : momentText({ time: onsets.time[e], latest: onsets.latest[e] });
    return [task, episode, stream, split, onset, onsets.kind[e] ?? "-", onsets.origin[e] ?? "-"];
  });
  const marked = failures.filter((e) => !Number.isNaN(onsets.time[e]));
  const ranged = marked.some((e) => onsets.latest[e] > onsets.time[e]);
  return [
    ...aligned([header, ...rows].map((row) => row.map(plain))),
    "",
    `Failures with an onset: ${marked.length} of ${failures.length}.`,
    ...(ranged ? ["A range began while the tag or the joints were unseen. Lead time uses its early end."] : []),
  ].join("\n");
}

/** What `timertrap onsets` prints: a row per failed episode, and the notices for standard error. */
export function onsetsOutput(inputs: OnsetInputs, json: boolean): { text: string; warnings: string[] } {
  const { episodes } = inputs;
  const onsets = resolveOnsets(inputs);
  const failures = Array.from(episodes.failed.keys()).filter((e) => episodes.failed[e]);
  refuseUnusable(inputs, onsets, failures);
  const rowOf = (e: number): OnsetRow => ({
    ...keyOf(episodes, e),
    onset: Number.isNaN(onsets.time[e]) ? null : onsets.time[e],
    kind: onsets.kind[e],
  });
  return {
    text: `${json ? JSON.stringify(failures.map(rowOf), null, 2) : tableOf(inputs, onsets, failures)}\n`,
    warnings: onsets.notices.map(({ message }) => message),
  };
}
