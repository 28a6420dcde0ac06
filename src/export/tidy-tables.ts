import { plainName } from "../formats/plan";
import { Refusal } from "../formats/refusal";
import type { TidyColumns } from "../protocol/tidy-mapping";
import { type Episodes, SPLITS } from "../run/episodes";
import { ROLES } from "../run/roles";
import type { Run } from "../run/run";
import type { Series } from "../run/series";

type Samples = Omit<Series, "value">;

/** A row per sample, or with no `samples` a row per episode. */
export interface TidyTable {
  name: string;
  /** The episodes, in the order of the logs. */
  order: Int32Array;
  samples: Samples | null;
  /** A value for each episode, by column. */
  texts: Map<string, string[]>;
  /** A value for each row, by column. */
  numbers: Map<string, Float64Array>;
}

/** Bit for bit, since the gaps between ranges may hold NaN. */
function sameArray(a: Int32Array | Float64Array, b: Int32Array | Float64Array): boolean {
  return a === b || (a.length === b.length && a.every((value, i) => Object.is(value, b[i])));
}

const sameSamples = (a: Samples, b: Samples): boolean =>
  sameArray(a.start, b.start) && sameArray(a.stop, b.stop) && sameArray(a.time, b.time);

function logOrder({ count, logOrder: position }: Episodes): Int32Array {
  return Int32Array.from({ length: count }, (_, e) => e).sort((a, b) => position[a] - position[b]);
}

/** Tables of samples leave out a stream or a split that all episodes share. */
function identity(episodes: Episodes, names: TidyColumns, complete: boolean): Map<string, string[]> {
  const named = (codes: ArrayLike<number>, words: readonly string[]): string[] =>
    Array.from(codes, (code) => words[code]);
  const columns = new Map([
    [names.task, named(episodes.task, episodes.taskNames)],
    [names.episode, episodes.id],
  ]);
  if (complete || episodes.streamNames.length > 1)
    columns.set(names.stream, named(episodes.stream, episodes.streamNames));
  const split = episodes.loggedSplit ?? episodes.split;
  if (complete || new Set(split).size > 1) columns.set(names.split, named(split, SPLITS));
  return columns;
}

export const hasClusters = ({ cluster, count }: Episodes): boolean => new Set(cluster).size < count;

/** The column that a study slices by keeps its name, unless the tidy layout has a use for that. */
export const sliceColumn = (name: string): string =>
  [...ROLES, "task_description"].some((role) => plainName(role) === plainName(name)) || name.startsWith("$")
    ? `slice ${name}`
    : name;

export function episodeTable({ episodes, monitors, slices }: Run, names: TidyColumns): TidyTable {
  const texts = identity(episodes, names, true);
  texts.set(
    names.success,
    Array.from(episodes.failed, (failed) => String(!failed)),
  );
  if (hasClusters(episodes)) {
    // Numbered anew, since a state's own name may give something away.
    texts.set(names.cluster, Array.from(episodes.cluster, String));
  }
  if (episodes.taskTitles.some(Boolean)) {
    texts.set(
      "task_description",
      Array.from(episodes.task, (task) => episodes.taskTitles[task] ?? ""),
    );
  }
  if (slices) texts.set(sliceColumn(slices.column), slices.values);
  const numbers = new Map([
    [names.duration, episodes.end],
    [names.onset, episodes.statedOnset],
  ]);
  for (const { definition, score } of monitors) {
    const firstAlarm = (e: number): number =>
      score.value[score.stop[e] - 1] === 1 ? score.time[score.stop[e] - 1] : Number.NaN;
    if (definition.alarmTime)
      numbers.set(
        definition.alarmTime,
        episodes.end.map((_, e) => firstAlarm(e)),
      );
  }
  return { name: "episodes", order: logOrder(episodes), samples: null, texts, numbers };
}

/** A table for each set of sample times, since a row that a monitor never had would shift its moving sum. */
export function sampleTables(run: Run, names: TidyColumns, stem: string, columns: Map<string, Series>): TidyTable[] {
  const shared = { order: logOrder(run.episodes), texts: identity(run.episodes, names, false) };
  const tables: (TidyTable & { samples: Samples })[] = [];
  for (const [column, series] of columns) {
    let table = tables.find(({ samples }) => sameSamples(samples, series));
    if (!table) {
      const name = tables.length === 0 ? stem : `${stem}-${tables.length + 1}`;
      table = { ...shared, name, samples: series, numbers: new Map([[names.time, series.time]]) };
      tables.push(table);
    }
    table.numbers.set(column, series.value);
  }
  return tables;
}

/** The monitors' scores and thresholds as they were logged, so that their definitions stay as they are. */
export function loggedColumns({ monitors }: Run): Map<string, Series> {
  const columns = new Map<string, Series>();
  function add(column: string, series: Series): void {
    const earlier = columns.get(column);
    if (earlier && !sameSamples(earlier, series)) {
      const message = "It serves monitors that are sampled at different times, which a tidy table cannot hold.";
      throw new Refusal({ column, message, remedy: "Give each of them a column of its own." });
    }
    columns.set(column, series);
  }
  for (const { definition, score, logged, threshold } of monitors) {
    if (definition.alarmTime) continue;
    add(definition.column, { ...score, value: logged });
    if (!threshold || definition.threshold === null) continue;
    const value = definition.direction === "lower" ? threshold.map((negated) => 0 - negated) : threshold;
    add(definition.threshold, { ...score, value });
  }
  return columns;
}
