import { asText, type Text, Words } from "../../formats/column";
import { eachOverlap, NONE } from "../../formats/spans";
import { columnOf } from "../columns";
import { pathColumnNames, triedPathColumn } from "../mapping/file-names";
import type { Timeline } from "../mapping/timeline";
import { rowAt, varies } from "../rows";

/** A column that has one value in each episode. */
export interface EpisodeFact {
  name: string;
  words: string[];
  /** By episode: an index into `words`, or NONE for a blank. */
  level: Int32Array;
}

/** Each episode's word, or null if one has two. A blank counts as a word. */
function wordsByEpisode({ episodeOf, start }: Timeline, text: Text): (string | undefined)[] | null {
  const UNSEEN = -2;
  const codes = new Int32Array(start.length).fill(UNSEEN);
  let isMixed = false;
  eachOverlap(episodeOf, text, (e, code) => {
    if (e === NONE) return;
    isMixed ||= codes[e] !== UNSEEN && codes[e] !== code;
    codes[e] = code;
  });
  return isMixed ? null : Array.from(codes, (code) => (code === UNSEEN ? undefined : (text.words[code] ?? "")));
}

function valuesOf(timeline: Timeline, name: string): (string | undefined)[] | null {
  const { log, start, stop } = timeline;
  const column = columnOf(log.table, name);
  const { numbers, text, tally } = column;
  if (numbers && varies(timeline, numbers)) return null;
  if (numbers && !text && tally.numbers + tally.booleans === log.table.rows) {
    return Array.from(start, (place, e) => (stop[e] > place ? String(numbers[rowAt(timeline, place)]) : undefined));
  }
  const words = asText(column, log.table.rows, start.length);
  return words && wordsByEpisode(timeline, words);
}

/** The columns, files and folders that are fixed within each episode, from all tables that have them. */
export function episodeFacts(
  timelines: Timeline[],
  isWanted: (timeline: Timeline, name: string) => boolean,
): EpisodeFact[] {
  const found = new Map<string, (string | undefined)[] | null>();
  const add = (name: string, own: (string | undefined)[] | null): void => {
    const earlier = found.get(name);
    const agrees =
      own &&
      earlier !== null &&
      !earlier?.some((word, e) => word !== undefined && own[e] !== undefined && own[e] !== word);
    found.set(name, agrees ? own.map((word, e) => word ?? earlier?.[e]) : null);
  };
  for (const timeline of timelines) {
    const { table } = timeline.log;
    for (const name of table.columns.keys()) if (isWanted(timeline, name)) add(name, valuesOf(timeline, name));
  }
  const ofPaths = pathColumnNames(timelines.flatMap(({ log }) => log.table.files.words));
  for (const timeline of timelines) {
    for (const name of ofPaths.filter((one) => isWanted(timeline, one))) {
      const text = triedPathColumn(timeline.log.table, name);
      // With a value for nearly every episode, a path groups nothing.
      add(name, text.words.length * 1.5 > timeline.start.length ? null : wordsByEpisode(timeline, text));
    }
  }
  return [...found].flatMap(([name, values]) => {
    if (!values || values.includes(undefined)) return [];
    const words = new Words();
    const level = Int32Array.from(values, (word) => (word ? words.codeOf(word) : NONE));
    return [{ name, words: words.list, level }];
  });
}
