import { indicesWhere } from "../../basics/arrays";
import { isMissing } from "../../formats/numbers";
import { plainName } from "../../formats/plan";
import { quote } from "../../formats/refusal";
import { expand, valueAt } from "../../formats/spans";
import type { Table } from "../../formats/table";
import { truthOf } from "../../run/words";
import { checkWords, textOf } from "../columns";
import type { Inquiry } from "../doubt";
import { inOrder, isFixedInEpisodes } from "../rows";
import type { MappedTable } from "./mapped-table";
import type { Timeline } from "./timeline";

export const UNKNOWN = -1;

/** How a true-or-false column runs through each episode. Places are UNKNOWN where there is none. */
export interface FlagCourse {
  last: Int8Array;
  firstTrue: Int32Array;
  /** Where the trues that last to the end begin. */
  trueForGood: Int32Array;
  /** The first false after a true. */
  turnsBack: Int32Array;
  /** Whether it is true only after the episode's first sample, be it false or blank before. */
  turns: Uint8Array;
}

export interface FlagReading {
  meaning(word: string): boolean | undefined;
  /** Without it, a word that has no meaning is taken as missing. */
  unknown?: { what: string; remedy: string; ask?(word: string): Inquiry };
}

export const YES_OR_NO: FlagReading = {
  meaning: truthOf,
  unknown: { what: "true or false", remedy: "Use true or false, or 1 or 0." },
};

/** A mask is true on the real samples, unless it is named like is_pad. */
export const realValueOf = (mask: string): number => Number(!/pad/i.test(mask));

/** LeRobot writes the episode's own flag as next.done. Under another prefix it may be a subtask's. */
export const isEpisodeFlag = (column: string): boolean => !/[/.]/.test(column.replace(/^next[/.]/i, ""));

const CUT_SHORT = /^(?:next)?(?:(?:is)?truncated|islast|timeout|timelimittruncated)$/;

/** The flags that say that an episode is over, for any cause. */
export const endFlags = ({ roles, table, spread }: MappedTable): string[] =>
  [
    ...roles.done.filter(isEpisodeFlag),
    ...[...table.columns.keys()].filter((name) => CUT_SHORT.test(plainName(name)) || plainName(name) === "terminated"),
  ].filter((name) => !spread?.perRecord.has(name));

/** 1, 0 or UNKNOWN for each of the column's words. */
function meaningsOf(table: Table, column: string, { meaning, unknown }: FlagReading): number[] {
  const text = textOf(table, column);
  const isStrange = (word: string): boolean => meaning(word) === undefined && !isMissing(word);
  if (unknown) {
    const { what, remedy, ask } = unknown;
    const fault = (word: string): [string, string] | null =>
      isStrange(word) ? [`${quote(word)} is not ${what}.`, remedy] : null;
    checkWords(table, column, text, fault).refuse(ask && (() => ask(text.words.find(isStrange) as string)));
  }
  return text.words.map((word) => Number(meaning(word) ?? UNKNOWN));
}

/** The same for each row. */
export const flagsByRow = (table: Table, column: string, reading: FlagReading): Int8Array =>
  expand(textOf(table, column), meaningsOf(table, column, reading), UNKNOWN, new Int8Array(table.rows));

/** The same for each place. */
export const flagsOf = (timeline: Timeline, column: string, reading: FlagReading): Int8Array =>
  inOrder(timeline, flagsByRow(timeline.log.table, column, reading));

export function flagCourse(timeline: Timeline, column: string, reading: FlagReading): FlagCourse {
  const { start, stop, time, log } = timeline;
  const [firstTrue, trueForGood, turnsBack] = [0, 1, 2].map(() => new Int32Array(start.length).fill(UNKNOWN));
  const last = new Int8Array(start.length);
  const turns = new Uint8Array(start.length);
  const text = textOf(log.table, column);
  if (isFixedInEpisodes(timeline, text)) {
    const meanings = meaningsOf(log.table, column, reading);
    for (let e = 0; e < start.length; e++) {
      last[e] = stop[e] > start[e] ? (meanings[valueAt(text, start[e])] ?? UNKNOWN) : UNKNOWN;
      if (last[e] === 1) firstTrue[e] = trueForGood[e] = start[e];
    }
    return { last, firstTrue, trueForGood, turnsBack, turns };
  }
  const flags = flagsOf(timeline, column, reading);
  for (let e = 0; e < start.length; e++) {
    let state = UNKNOWN;
    for (let place = start[e]; place < stop[e]; place++) {
      if (flags[place] === state || flags[place] === UNKNOWN) continue;
      // Rows of one time have no order, so a false beside the first true is taken to come before it.
      if (state === 1 && time[place] === time[firstTrue[e]] && time[place] > time[start[e]]) continue;
      state = flags[place];
      trueForGood[e] = state === 1 ? place : UNKNOWN;
      if (state === 1 && firstTrue[e] === UNKNOWN) firstTrue[e] = place;
      const contradicts = state === 1 && place > start[e] && flags[place - 1] === 0 && time[place] === time[start[e]];
      if (((state === 0 && firstTrue[e] !== UNKNOWN) || contradicts) && turnsBack[e] === UNKNOWN) turnsBack[e] = place;
    }
    last[e] = state;
    turns[e] = Number(firstTrue[e] > start[e] && time[firstTrue[e]] !== time[start[e]]);
  }
  return { last, firstTrue, trueForGood, turnsBack, turns };
}

/** A flag that is logged step by step turns true in most episodes where it is true at all; a label never turns. */
export function isPerStep({ firstTrue, turns }: FlagCourse): boolean {
  const raised = indicesWhere(firstTrue.length, (e) => firstTrue[e] !== UNKNOWN);
  return raised.filter((e) => turns[e]).length * 2 >= raised.length;
}
