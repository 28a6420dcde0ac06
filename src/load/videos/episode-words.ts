import { wordAt } from "../../formats/column";
import { eachOverlap, NONE } from "../../formats/spans";
import type { Assembly } from "../assembly/assembly";
import { columnOf, findColumn } from "../columns";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";

/** By episode; undefined for none. */
export type EpisodeWords = (string | undefined)[];

function wordsIn(timeline: Timeline, name: string): EpisodeWords {
  const { log, start, stop, episodeOf } = timeline;
  const { text, numbers } = columnOf(log.table, name);
  const words: EpisodeWords = Array.from(start, (place, e) => {
    const number = stop[e] > place ? numbers?.[rowAt(timeline, place)] : undefined;
    return number === undefined || Number.isNaN(number) ? undefined : String(number);
  });
  // A loop may name the video only on an episode's last row, once it has been written.
  if (text) {
    eachOverlap(episodeOf, text, (e, code) => {
      if (e !== NONE && code !== NONE) words[e] = text.words[code];
    });
  }
  return words;
}

/** Each episode's value of a column, from the first table that gives one. Null if no table has the column. */
export function wordsOf({ timelines }: Assembly, column: string): EpisodeWords | null {
  const all = timelines.flatMap((timeline) => {
    const name = findColumn(timeline.log.table, column);
    return name === undefined ? [] : [wordsIn(timeline, name)];
  });
  return all.length === 0 ? null : all[0].map((_, e) => all.find((words) => words[e] !== undefined)?.[e]);
}

export const fileOfEpisode = (timeline: Timeline, e: number): string | undefined =>
  timeline.stop[e] > timeline.start[e]
    ? wordAt(timeline.log.table.files, rowAt(timeline, timeline.start[e]))
    : undefined;

/** For each table, the log that holds each episode and no other. */
export function ownLogs({ timelines, episodes }: Assembly): EpisodeWords[] {
  return timelines
    .filter(({ log }) => log.table.files.words.length > 1 || episodes.count === 1)
    .map((timeline) => {
      const files = episodes.id.map((_, e) => fileOfEpisode(timeline, e));
      const held = new Map<string | undefined, number>();
      for (const file of files) held.set(file, (held.get(file) ?? 0) + 1);
      return files.map((file) => (held.get(file) === 1 ? file : undefined));
    })
    .filter((files) => files.some(Boolean));
}
