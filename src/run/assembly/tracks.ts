import type { Text } from "../../formats/column";
import { quote } from "../../formats/refusal";
import { expand, NONE } from "../../formats/spans";
import { numbersOf } from "../columns";
import { Problems } from "../refused";
import type { Series } from "../series";
import { inOrder, rowAt } from "./arrange";
import type { Timeline } from "./timeline";

/** One column of one table. A monitor or a sensor channel may be spread over several. */
export interface Track {
  timeline: Timeline;
  column: string;
}

/** Where rows are per monitor or per tag: a timeline for each word of that column. */
export function splitTimeline(timeline: Timeline, text: Text): Map<string, Timeline> {
  const { start, stop, kept, time, sheet } = timeline;
  const codeOf = expand(text, [...text.words.keys()], NONE, new Float64Array(sheet.table.rows));
  const sizes = new Int32Array(text.words.length);
  for (const [span, code] of text.values.entries()) sizes[code] += text.edges[span + 1] - text.edges[span];
  const parts = [...sizes].map((size) => {
    const [from, to, real] = [0, 1, 2].map(() => new Int32Array(start.length));
    return { sheet, start: from, stop: to, kept: real, order: new Int32Array(size), time: new Float64Array(size) };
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
export interface Clash {
  episode: number;
  time: number;
  tracks: [Track, Track];
  rows: [number, number];
}

const repeatsFound = new WeakMap<Timeline, boolean>();

export function hasRepeatedTimes(timeline: Timeline): boolean {
  const { start, kept, time } = timeline;
  const inEpisode = (from: number, e: number): boolean => {
    for (let place = from + 1; place < kept[e]; place++) if (time[place] === time[place - 1]) return true;
    return false;
  };
  if (!repeatsFound.has(timeline)) repeatsFound.set(timeline, start.some(inEpisode));
  return repeatsFound.get(timeline) as boolean;
}

function refuseUntimed({ timeline, column }: Track, values: Float64Array): void {
  const problems = new Problems();
  const { start, stop, time, sheet } = timeline;
  for (let e = 0; e < start.length; e++) {
    for (let place = stop[e] - 1; place >= start[e] && Number.isNaN(time[place]); place--) {
      if (Number.isNaN(values[place])) continue;
      const problem = { column: sheet.roles.time[0], message: `The row has a value for ${quote(column)} but no time.` };
      problems.add(() => ({
        ...sheet.table.locate(rowAt(timeline, place)),
        ...problem,
        remedy: "Fill in the time, or remove the row.",
      }));
    }
  }
  problems.refuse();
}

/** The tracks as one series. Rows of one time become one sample; two values at one time are a clash. */
export function seriesOf(tracks: Track[], onClash: (clash: Clash) => void): Series {
  const values = tracks.map((track) => {
    const ordered = inOrder(track.timeline, numbersOf(track.timeline.sheet.table, track.column));
    refuseUntimed(track, ordered);
    return ordered;
  });
  const { timeline } = tracks[0];
  if (tracks.length === 1 && !hasRepeatedTimes(timeline)) {
    return { start: timeline.start, stop: timeline.kept, time: timeline.time, value: values[0] };
  }
  const most = values.reduce((sum, { length }) => sum + length, 0);
  const [start, stop] = [0, 1].map(() => new Int32Array(timeline.start.length));
  const [time, value] = [0, 1].map(() => new Float64Array(most).fill(Number.NaN));
  let size = 0;
  for (let e = 0; e < start.length; e++) {
    const cursors = tracks
      .map((track, i) => ({
        track,
        values: values[i],
        times: track.timeline.time,
        at: track.timeline.start[e],
        end: track.timeline.kept[e],
      }))
      .filter(({ at, end }) => at < end);
    start[e] = size;
    let [lastTrack, lastRow] = [tracks[0], 0];
    while (cursors.length > 0) {
      const next = cursors.reduce((a, b) => (b.times[b.at] < a.times[a.at] ? b : a));
      if (size === start[e] || time[size - 1] !== next.times[next.at]) time[size++] = next.times[next.at];
      if (!Number.isNaN(next.values[next.at])) {
        const row = rowAt(next.track.timeline, next.at);
        if (!Number.isNaN(value[size - 1]))
          onClash({ episode: e, time: time[size - 1], tracks: [lastTrack, next.track], rows: [lastRow, row] });
        value[size - 1] = next.values[next.at];
        [lastTrack, lastRow] = [next.track, row];
      }
      if (++next.at === next.end) cursors.splice(cursors.indexOf(next), 1);
    }
    stop[e] = size;
  }
  return { start, stop, time: time.slice(0, size), value: value.slice(0, size) };
}
