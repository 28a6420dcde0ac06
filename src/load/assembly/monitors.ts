import { listSome } from "../../basics/arrays";
import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { isFlag, makeMonitor } from "../../run/monitor";
import { type Notice, warning } from "../../run/notice";
import type { Monitor } from "../../run/run";
import type { Series } from "../../run/series";
import type { ColumnUse } from "../mapping/mapped-table";
import { likelinessOf, soundsHopeful } from "../mapping/monitors";
import type { Timeline } from "../mapping/timeline";
import { varies } from "../rows";
import type { EpisodeIndex } from "./episode-index";
import { readFact } from "./facts";
import { findMonitors, type MonitorColumns } from "./monitor-columns";
import { type SampleColumn, SeriesBuilder } from "./series";

/** A monitor's values as they were logged, padding and all. */
export interface LoggedMonitor {
  columns: MonitorColumns;
  scores: Series;
  threshold: Float64Array | null;
}

/** The other series' value at each of the scores' times; NaN where it has none at that very time. */
function alignedWith(scores: Series, other: Series): Float64Array {
  if (other.time === scores.time) return other.value;
  const aligned = new Float64Array(scores.value.length).fill(Number.NaN);
  for (let e = 0; e < scores.start.length; e++) {
    for (let i = scores.start[e], j = other.start[e]; i < scores.stop[e]; i++) {
      while (j < other.stop[e] && other.time[j] < scores.time[i]) j++;
      if (j < other.stop[e] && other.time[j] === scores.time[i]) aligned[i] = other.value[j];
    }
  }
  return aligned;
}

export function readMonitors(timelines: Timeline[], index: EpisodeIndex, manifest: Manifest): LoggedMonitor[] {
  const builder = new SeriesBuilder(index, manifest);
  const found = findMonitors(timelines, manifest);
  const scored = new Set(found.flatMap(({ scores }) => scores.map(({ timeline }) => timeline.log)));
  for (const timeline of timelines) if (!scored.has(timeline.log)) builder.refuseRepeatedRows(timeline);
  return found.map((columns) => {
    const { thresholds, episodeThresholds } = columns;
    const scores = builder.seriesOf(columns.scores);
    const perSample = thresholds.length > 0 ? alignedWith(scores, builder.seriesOf(thresholds)) : null;
    if (episodeThresholds.length === 0) return { columns, scores, threshold: perSample };
    const names = new Map(episodeThresholds.map(({ timeline, column }) => [timeline, column]));
    const threshold = perSample?.slice() ?? new Float64Array(scores.value.length).fill(Number.NaN);
    for (const [e, value] of readFact([...names.keys()], index, (timeline) => names.get(timeline)).entries()) {
      if (!Number.isNaN(value)) threshold.fill(value, scores.start[e], scores.stop[e]);
    }
    return { columns, scores, threshold };
  });
}

/** A guessed column that moves only in the padding is no monitor. */
export const isMonitor = ({ columns, scores }: LoggedMonitor): boolean =>
  columns.isCertain || varies({ ...scores, order: null }, scores.value);

/** The scores that the run is about: the listed monitors', or the likeliest ones'. A position may move in padding, and an alarm flag never does. */
export function leadingScores(monitors: LoggedMonitor[], manifest: Manifest): Series[] {
  const likeliness = ({ columns }: LoggedMonitor): number => likelinessOf(columns.definition.name);
  return monitors
    .filter((monitor) => manifest.monitors || likeliness(monitor) === likeliness(monitors[0]))
    .map(({ scores }) => scores)
    .filter((scores) => !isFlag(scores, false));
}

export function asMonitor({ columns: { definition }, scores, threshold }: LoggedMonitor, manifest: Manifest): Monitor {
  // A threshold column that is blank throughout, as for the other monitors of a shared table, logs no threshold.
  const isNamed = manifest.monitors?.find(({ name }) => name === definition.name)?.threshold;
  return threshold?.every(Number.isNaN) && !isNamed
    ? makeMonitor({ ...definition, threshold: null }, scores, null)
    : makeMonitor(definition, scores, threshold);
}

/** A score that is read the wrong way round ranks near 0.5, not below it, so no figure would give the slip away. */
export function doubtOfDirection(monitors: LoggedMonitor[], manifest: Manifest): Notice | false {
  const names = monitors.map(({ columns }) => columns.definition.name).filter(soundsHopeful);
  if (manifest.monitors || names.length === 0) return false;
  const listed = listSome(names.map(quote), 4);
  const turned = monitors.map(({ columns: { definition } }) => ({
    ...definition,
    threshold: undefined,
    ...(names.includes(definition.name) && { direction: "lower" as const }),
  }));
  return {
    ...warning(
      "direction",
      `A high score is taken to mean failure, though the name suggests the opposite for ${listed}. State the direction in the Data view, or under "monitors" in run.json.`,
    ),
    offer: { label: "A low score means failure", manifest: { ...manifest, monitors: turned } },
  };
}

export function usesOf({ columns: { definition, scores, thresholds, episodeThresholds } }: LoggedMonitor): ColumnUse[] {
  const as = (what: string, sources: SampleColumn[]): ColumnUse[] =>
    sources.map(({ timeline, column }) => ({ files: timeline.log.files, column, as: `${what} ${definition.name}` }));
  return [...as("monitor", scores), ...as("threshold of", [...thresholds, ...episodeThresholds])];
}
