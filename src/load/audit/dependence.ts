import { groupBy, sum } from "../../basics/arrays";
import { twoSidedP } from "../../metrics/student";

/** The episodes of one task that share a value. */
export interface Cell {
  level: number;
  members: number[];
  failures: number;
}

/** For each task, its cells. */
export function cellsOf(tasks: number[][], level: Int32Array, failed: Uint8Array): Cell[][] {
  return tasks.map((own) =>
    [...groupBy(own, (e) => level[e])].map(([value, members]) => ({
      level: value,
      members,
      failures: sum(members, (e) => failed[e]),
    })),
  );
}

export const sizeOf = ({ members }: Cell): number => members.length;

/** The upper tail, by Wilson and Hilferty's cube root. It is close even in the far tail, and exact for one degree. */
export function chiSquareTail(chiSquare: number, freedom: number): number {
  const NORMAL = 1e6;
  if (freedom < 1) return 1;
  if (freedom === 1) return twoSidedP(Math.sqrt(chiSquare), NORMAL);
  const spread = 2 / (9 * freedom);
  const z = (Math.cbrt(chiSquare / freedom) - 1 + spread) / Math.sqrt(spread);
  return z > 0 ? twoSidedP(z, NORMAL) / 2 : 1;
}

/** How a cell's failures exceed its share of the task's, and the variance of that when values are dealt at random. */
function excesses(cells: Cell[]): { level: number; excess: number; variance: number; size: number }[] {
  const size = sum(cells, sizeOf);
  const rate = sum(cells, ({ failures }) => failures) / size;
  if (cells.length < 2 || rate === 0 || rate === 1) return [];
  return cells.map(({ level, members: { length }, failures }) => ({
    level,
    excess: failures - length * rate,
    variance: (length * rate * (1 - rate) * (size - length)) / (size - 1),
    size: length / size,
  }));
}

/**
 * The chance of failure rates that differ as much between values. `common` is Mantel and Haenszel's test, for values
 * that act alike in every task; it is 1 where tasks do not share their values. `byTask` adds up Pearson's, task by task.
 */
export function dependence(tasks: Cell[][]): { common: number; byTask: number } {
  const tested = tasks.map(excesses).filter((cells) => cells.length > 0);
  const pearson = sum(tested.flat(), ({ excess, variance, size }) => (excess ** 2 / variance) * (1 - size));
  const byTask = chiSquareTail(
    pearson,
    sum(tested, (cells) => cells.length - 1),
  );
  const levels = [...groupBy(tested.flat(), ({ level }) => level).values()];
  if (levels.length > 1.5 * tested.reduce((most, cells) => Math.max(most, cells.length), 0))
    return { common: 1, byTask };
  const squares = sum(
    levels,
    (cells) => sum(cells, ({ excess }) => excess) ** 2 / sum(cells, ({ variance }) => variance),
  );
  return { common: chiSquareTail((squares * (levels.length - 1)) / levels.length, levels.length - 1), byTask };
}
