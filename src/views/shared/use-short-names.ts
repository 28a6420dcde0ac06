import { type CSSProperties, useMemo } from "react";
import { nameShortener } from "../../basics/short-names";
import { useWidth } from "../../plot/measure";
import type { Episodes } from "../../run/episodes";

/** About the width of a letter in a list's row, in pixels. */
const LETTER = 7.4;

/** The share of the room that a column of names gets: by their length, up to what is worth showing. */
const shareOf = (names: string[]): string =>
  `${names.reduce((longest, { length }) => Math.max(longest, Math.min(length, 24)), 7)}fr`;

/**
 * Fits a list's tasks and ids to their columns. The heads of the columns take the refs, and the list takes the style,
 * whose `--tasks` and `--ids` are the columns' shares.
 */
export function useShortNames(table: Episodes) {
  const [[taskHead, taskWidth], [idHead, idWidth]] = [useWidth(), useWidth()];
  return useMemo(() => {
    const task = nameShortener(table.taskNames, taskWidth / LETTER);
    // An id needs to differ only from those of its own task, since that stands beside it.
    const byTask = new Map<number, (id: string) => string>();
    const idsOf = (t: number): string[] => table.id.filter((_, e) => table.task[e] === t);
    const id = (e: number): string => {
      const shorten = byTask.get(table.task[e]) ?? nameShortener(idsOf(table.task[e]), idWidth / LETTER);
      byTask.set(table.task[e], shorten);
      return shorten(table.id[e]);
    };
    const style = { "--tasks": shareOf(table.taskNames), "--ids": shareOf(table.id) } as CSSProperties;
    return { taskHead, idHead, style, task, id };
  }, [table, taskHead, idHead, taskWidth, idWidth]);
}
