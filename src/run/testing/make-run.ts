import { SPLITS } from "../episodes";
import { makeMonitor } from "../monitor";

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/**
 * A run from plain episodes: { task?, id?, stream?, split?, cluster?, failed, end?, onset?, times?, scores?, thresholds? },
 * where scores and thresholds are { monitor: number[] }. Times default to 0, 1, 2 and the end to the last time.
 */
export function makeRun(plain, manifest = {}, rest = {}) {
  const rows = plain
    .map((episode, logOrder) => {
      const times = episode.times ?? (Object.values(episode.scores ?? {})[0] ?? []).map((_, i) => i);
      const defaults = { task: "all", stream: "all", split: "test", id: String(logOrder), end: times.at(-1) ?? 0 };
      return { ...defaults, ...episode, times, logOrder };
    })
    .sort((a, b) => ["stream", "task", "id", "split"].reduce((order, key) => order || compare(a[key], b[key]), 0));
  const namesOf = (key) => [...new Set(rows.map((row) => row[key]))].sort();
  const [taskNames, streamNames] = [namesOf("task"), namesOf("stream")];
  let samples = 0;
  const stop = Int32Array.from(rows, (row) => {
    samples += row.times.length;
    return samples;
  });
  const start = stop.map((end, e) => end - rows[e].times.length);
  const time = Float64Array.from(rows.flatMap((row) => row.times));
  const flat = (key, name) =>
    Float64Array.from(rows.flatMap((row) => row.times.map((_, i) => row[key]?.[name]?.[i] ?? Number.NaN)));
  const logged = [...new Set(rows.flatMap((row) => Object.keys(row.scores ?? {})))];
  const definitions = manifest.monitors ?? logged.map((name) => ({ name }));
  const clusters = rows.map((row, e) => (row.cluster === undefined ? e : `${row.task} ${row.cluster}`));
  const numbers = new Map([...new Set(clusters)].map((key, number) => [key, number]));
  const full = { format: 1, ...manifest };
  return {
    name: manifest.name ?? "test run",
    manifest: full,
    savedManifest: full,
    protocol: null,
    episodes: {
      count: rows.length,
      taskNames,
      taskTitles: taskNames.map(() => null),
      streamNames,
      id: rows.map((row) => row.id),
      task: Int32Array.from(rows, (row) => taskNames.indexOf(row.task)),
      stream: Int32Array.from(rows, (row) => streamNames.indexOf(row.stream)),
      split: Uint8Array.from(rows, (row) => SPLITS.indexOf(row.split)),
      cluster: Int32Array.from(clusters, (key) => numbers.get(key)),
      failed: Uint8Array.from(rows, (row) => Number(row.failed)),
      end: Float64Array.from(rows, (row) => row.end),
      statedOnset: Float64Array.from(rows, (row) => row.onset ?? Number.NaN),
      logOrder: Int32Array.from(rows, (row) => row.logOrder),
    },
    monitors: definitions.map((definition) => {
      const column = definition.column ?? definition.name;
      const own = rows.some((row) => row.thresholds?.[column]);
      return makeMonitor(
        { threshold: own ? `${column}_threshold` : null, ...definition },
        { start, stop, time, value: flat("scores", column) },
        own ? flat("thresholds", column) : null,
      );
    }),
    sensors: null,
    onsetEdits: [],
    exclusions: [],
    files: [],
    leftOut: [],
    notices: [],
    reading: { manifest: full, tables: [], hosted: [], passedOver: [], roles: {}, monitors: definitions, padding: 0 },
    ...rest,
  };
}
