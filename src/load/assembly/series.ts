import type { Text } from "../../formats/column";
import { type Problem, quote } from "../../formats/refusal";
import { expand, NONE } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import type { Series } from "../../run/series";
import { numbersOf } from "../columns";
import { Problems } from "../doubt";
import type { Cut } from "../mapping/stretches";
import { findSeparators, TELL_THEM_APART, WHAT_TELLS_APART, waysToTellApart } from "../mapping/tell-apart";
import type { Timeline } from "../mapping/timeline";
import { inOrder, rowAt } from "../rows";
import type { EpisodeIndex } from "./episode-index";

/** So many show which column tells the rows apart. */
const KEPT_CLASHES = 200;

/** One column of one table. A monitor or a sensor channel may be spread over several. */
export interface SampleColumn {
  timeline: Timeline;
  column: string;
}

/** Where rows are per monitor or per tag: a timeline for each word of that column. */
export function splitTimeline(timeline: Timeline, text: Text): Map<string, Timeline> {
  const { start, stop, kept, time, log, episodeOf } = timeline;
  const codeOf = expand(text, [...text.words.keys()], NONE, new Float64Array(log.table.rows));
  const sizes = new Int32Array(text.words.length);
  for (const [span, code] of text.values.entries()) sizes[code] += text.edges[span + 1] - text.edges[span];
  const parts = [...sizes].map((size) => {
    const [from, to, real] = [0, 1, 2].map(() => new Int32Array(start.length));
    const [order, times] = [new Int32Array(size), new Float64Array(size)];
    return { log, episodeOf, start: from, stop: to, kept: real, order, time: times };
  });
  for (let e = 0; e < start.length; e++) {
    for (const part of parts) part.start[e] = part.stop[e] = part.kept[e] = e === 0 ? 0 : part.stop[e - 1];
    for (let place = start[e]; place < stop[e]; place++) {
      const row = rowAt(timeline, place);
      const part = parts[codeOf[row]];
      if (!part) continue;
      part.order[part.stop[e]] = row;
      part.time[part.stop[e]++] = time[place];
      if (place < kept[e]) part.kept[e]++;
    }
  }
  return new Map(text.words.map((word, code) => [word, parts[code]]));
}

/** Two rows that give one quantity at one time. */
interface Clash {
  episode: number;
  time: number;
  sources: [SampleColumn, SampleColumn];
  rows: Cut;
}

function hasRepeatedTimes({ start, kept, time }: Timeline): boolean {
  for (let e = 0; e < start.length; e++) {
    for (let place = start[e] + 1, stop = kept[e]; place < stop; place++)
      if (time[place] === time[place - 1]) return true;
  }
  return false;
}

function refuseUntimed({ timeline, column }: SampleColumn, values: Float64Array): void {
  const problems = new Problems();
  const { kept, stop, time, log } = timeline;
  for (let e = 0; e < stop.length; e++) {
    for (let place = stop[e] - 1; place >= kept[e] && Number.isNaN(time[place]); place--) {
      if (Number.isNaN(values[place])) continue;
      const problem = { column: log.roles.time[0], message: `The row has a value for ${quote(column)} but no time.` };
      problems.add(() => ({
        ...log.table.locate(rowAt(timeline, place)),
        ...problem,
        remedy: "Fill in the time, or remove the row.",
      }));
    }
  }
  problems.refuse();
}

/** Rows of one time become one sample; two values at one time are a clash. */
function merged(sources: SampleColumn[], values: Float64Array[], onClash: (clash: Clash) => void): Series {
  const { timeline } = sources[0];
  const most = values.reduce((sum, { length }) => sum + length, 0);
  const [start, stop] = [0, 1].map(() => new Int32Array(timeline.start.length));
  const [time, value] = [0, 1].map(() => new Float64Array(most).fill(Number.NaN));
  let size = 0;
  for (let e = 0; e < start.length; e++) {
    const cursors = sources
      .map((source, i) => ({
        source,
        values: values[i],
        times: source.timeline.time,
        at: source.timeline.start[e],
        end: source.timeline.kept[e],
      }))
      .filter(({ at, end }) => at < end);
    start[e] = size;
    let [lastSource, lastRow] = [sources[0], 0];
    while (cursors.length > 0) {
      const next = cursors.reduce((a, b) => (b.times[b.at] < a.times[a.at] ? b : a));
      if (size === start[e] || time[size - 1] !== next.times[next.at]) time[size++] = next.times[next.at];
      if (!Number.isNaN(next.values[next.at])) {
        const row = rowAt(next.source.timeline, next.at);
        if (!Number.isNaN(value[size - 1]))
          onClash({ episode: e, time: time[size - 1], sources: [lastSource, next.source], rows: [lastRow, row] });
        value[size - 1] = next.values[next.at];
        [lastSource, lastRow] = [next.source, row];
      }
      if (++next.at === next.end) cursors.splice(cursors.indexOf(next), 1);
    }
    stop[e] = size;
  }
  return { start, stop, time: time.slice(0, size), value: value.slice(0, size) };
}

/** Builds the series of one run. Two episodes that share an id show here, as two values at one time. */
export class SeriesBuilder {
  private readonly repeats = new Map<Timeline, boolean>();

  constructor(
    private readonly index: EpisodeIndex,
    private readonly manifest: Manifest,
  ) {}

  seriesOf(sources: SampleColumn[]): Series {
    const values = sources.map((source) => {
      const ordered = inOrder(source.timeline, numbersOf(source.timeline.log.table, source.column));
      refuseUntimed(source, ordered);
      return ordered;
    });
    const { timeline } = sources[0];
    if (!this.repeats.has(timeline)) this.repeats.set(timeline, hasRepeatedTimes(timeline));
    if (sources.length > 1 || this.repeats.get(timeline)) return this.checked(sources, values);
    return { start: timeline.start, stop: timeline.kept, time: timeline.time, value: values[0] };
  }

  /** In a table with no scores, the rows themselves must not clash. */
  refuseRepeatedRows(timeline: Timeline): void {
    const column = timeline.log.roles.episode[0];
    if (hasRepeatedTimes(timeline)) this.checked([{ timeline, column }], [timeline.time]);
  }

  private checked(sources: SampleColumn[], values: Float64Array[]): Series {
    const problems = new Problems();
    const clashes: Clash[] = [];
    const series = merged(sources, values, (clash) => {
      if (clashes.length < KEPT_CLASHES) clashes.push(clash);
      problems.add(() => this.describe(clash));
    });
    problems.refuse(() => {
      const { log } = clashes[0].sources[0].timeline;
      const inOneTable = clashes.filter((clash) => clash.sources.every(({ timeline }) => timeline.log === log));
      const cuts = inOneTable.map(({ rows }) => rows);
      const separators = cuts.length > 0 ? findSeparators(log, cuts, this.manifest) : [];
      return { text: WHAT_TELLS_APART, proposals: waysToTellApart(log, separators, this.manifest) };
    });
    return series;
  }

  private describe({ episode, time, sources, rows }: Clash): Problem {
    const [first, second] = sources.map(({ timeline }, i) => timeline.log.table.locate(rows[i]));
    const other = first.file === second.file ? first.place : `${first.file}, ${first.place}`;
    const [column] = sources[1].timeline.log.roles.time;
    const what = column === undefined ? "rows for" : `samples at time ${time} in`;
    return {
      ...second,
      column: column ?? sources[1].column,
      message: `There are two ${what} ${this.index.label(episode)}; the other is at ${other}.`,
      remedy: `${TELL_THEM_APART} If a row is repeated, remove it.`,
    };
  }
}
