import type { Manifest } from "../manifest";
import { makeMonitor } from "../monitor";
import type { Monitor } from "../run";
import type { Series } from "../series";
import { checkedSeries } from "./clashes";
import { readFact } from "./facts";
import type { MonitorSource } from "./monitors";
import type { Roster } from "./roster";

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

export function buildMonitors(sources: MonitorSource[], roster: Roster, manifest: Manifest): Monitor[] {
  return sources.map(({ definition, scores: tracks, thresholds, episodeThresholds }) => {
    const scores = checkedSeries(tracks, roster, manifest);
    let threshold = thresholds.length > 0 ? alignedWith(scores, checkedSeries(thresholds, roster, manifest)) : null;
    if (episodeThresholds.length > 0) {
      const columns = new Map(episodeThresholds.map(({ timeline, column }) => [timeline, column]));
      const { values, conflicts } = readFact([...columns.keys()], roster, (timeline) => columns.get(timeline));
      conflicts.refuse();
      threshold = threshold?.slice() ?? new Float64Array(scores.value.length).fill(Number.NaN);
      for (const [e, value] of values.entries())
        if (!Number.isNaN(value)) threshold.fill(value, scores.start[e], scores.stop[e]);
    }
    // A threshold column that is blank throughout, as for the other monitors of a shared table, logs no threshold.
    const isBlank =
      threshold?.every(Number.isNaN) && !manifest.monitors?.find(({ name }) => name === definition.name)?.threshold;
    return isBlank
      ? makeMonitor({ ...definition, threshold: null }, scores, null)
      : makeMonitor(definition, scores, threshold);
  });
}
