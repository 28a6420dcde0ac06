import { counted } from "../../formats/counts";
import { quote } from "../../formats/refusal";
import { CALIBRATION, type Episodes, TEST } from "../episodes";
import type { Notice } from "../notice";
import type { Monitor } from "../run";

/** So many different scores do not come twice in one order by chance. */
const TELLING_VALUES = 8;
const COMPARED_SAMPLES = 24;

/**
 * Ids often restart in each split, so an episode is known by its scores: its task and end, and its last samples.
 * Where those have few values, its id must match too.
 */
function fingerprint(e: number, { task, end, id }: Episodes, monitors: Monitor[]): string | null {
  const values = monitors.flatMap(({ score: { start, stop }, logged }) => [
    ...logged.subarray(Math.max(start[e], stop[e] - COMPARED_SAMPLES), stop[e]),
  ]);
  const distinct = new Set(values).size;
  if (distinct < 3) return null;
  const sum = values.reduce((hash, value) => hash * 1.01 + (Number.isFinite(value) ? value : 0), 0);
  return `${task[e]} ${end[e]} ${sum} ${distinct < TELLING_VALUES ? id[e] : ""}`;
}

export function leakedEpisodes(episodes: Episodes, monitors: Monitor[]): Notice[] {
  const { split, id } = episodes;
  if (!split.includes(CALIBRATION)) return [];
  const compared = monitors.slice(0, 2);
  const inSplit = (wanted: number): number[] => [...split.keys()].filter((e) => split[e] === wanted);
  const calibration = new Set(inSplit(CALIBRATION).flatMap((e) => fingerprint(e, episodes, compared) ?? []));
  const leaked = inSplit(TEST).filter((e) => calibration.has(fingerprint(e, episodes, compared) ?? ""));
  if (leaked.length === 0) return [];
  const message =
    `${counted(leaked.length, "test episode")}, such as ${quote(id[leaked[0]])}, with the very scores of a calibration episode. ` +
    "Thresholds are then tested on what set them, which flatters the false-alarm rate.";
  return [{ code: "calibration-in-test", level: "warning", message }];
}
