import { NONE } from "../../formats/spans";
import type { Episodes } from "../../run/episodes";
import type { Notice } from "../../run/notice";
import type { Series } from "../../run/series";
import type { ColumnUse } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import { coded } from "./episode-index";
import type { LoggedMonitor } from "./monitors";
import type { Sensors } from "./sensors";

/** Clusters come last, once it is known which episodes stay. */
export type LoggedEpisodes = Omit<Episodes, "cluster">;

/** A run's episodes and samples, with the tables that they came from, as the audit needs them. */
export interface Assembly {
  episodes: LoggedEpisodes;
  monitors: LoggedMonitor[];
  sensors: Sensors;
  timelines: Timeline[];
  /** Whether time was restarted in each episode. */
  hasClock: boolean;
  /** Rows that were dropped as padding. */
  padding: number;
  uses: ColumnUse[];
  notices: Notice[];
}

/** Without some episodes, and with the notice, if any, that says so. No sample is copied. */
export function withoutEpisodes(assembly: Assembly, dropped: number[], notice?: Notice): Assembly {
  if (dropped.length === 0) return assembly;
  const { episodes, monitors, sensors, timelines } = assembly;
  const isDropped = new Set(dropped);
  const kept = [...episodes.id.keys()].filter((e) => !isDropped.has(e));
  const renumbered = new Int32Array(episodes.count).fill(NONE);
  for (const [place, e] of kept.entries()) renumbered[e] = place;
  const pick = <T extends Int32Array | Uint8Array | Float64Array>(values: T): T =>
    values.filter((_, e) => renumbered[e] !== NONE) as T;
  const pickSeries = (series: Series): Series => ({ ...series, start: pick(series.start), stop: pick(series.stop) });
  const [taskNames, task] = coded(
    kept.map((e) => episodes.taskNames[episodes.task[e]]),
    episodes.taskNames,
  );
  const [streamNames, stream] = coded(
    kept.map((e) => episodes.streamNames[episodes.stream[e]]),
    episodes.streamNames,
  );
  const titles = new Map(episodes.taskNames.map((name, t) => [name, episodes.taskTitles[t]]));
  const logOrder = new Int32Array(kept.length);
  const inLogOrder = kept.toSorted((a, b) => episodes.logOrder[a] - episodes.logOrder[b]);
  for (const [position, e] of inLogOrder.entries()) logOrder[renumbered[e]] = position;
  const channels = Object.entries(sensors.log?.channels ?? {}).map(([name, series]) => [name, pickSeries(series)]);
  return {
    ...assembly,
    episodes: {
      count: kept.length,
      taskNames,
      taskTitles: taskNames.map((name) => titles.get(name) ?? null),
      streamNames,
      id: kept.map((e) => episodes.id[e]),
      task,
      stream,
      split: pick(episodes.split),
      failed: pick(episodes.failed),
      end: pick(episodes.end),
      statedOnset: pick(episodes.statedOnset),
      logOrder,
    },
    monitors: monitors.map((monitor) => ({ ...monitor, scores: pickSeries(monitor.scores) })),
    sensors: { ...sensors, log: sensors.log && { ...sensors.log, channels: Object.fromEntries(channels) } },
    timelines: timelines.map((timeline) => ({
      ...timeline,
      start: pick(timeline.start),
      stop: pick(timeline.stop),
      kept: pick(timeline.kept),
      episodeOf: { ...timeline.episodeOf, values: timeline.episodeOf.values.map((e) => renumbered[e] ?? NONE) },
    })),
    notices: notice ? [...assembly.notices, { ...notice, count: dropped.length }] : assembly.notices,
  };
}
