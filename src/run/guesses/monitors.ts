import { baseName } from "../../formats/plan";
import { isNumeric } from "../columns";
import type { Sheet } from "../sheet";
import { hasRoleName } from "./by-name";

/** The row numbers that pandas, R and LeRobot write. */
export const isIndex = (column: string): boolean =>
  /^(?:Unnamed: \d+(?:\.\d+)?|__index_level_\d+__|index|\.\.\.\d+)$/i.test(column);

export const isScore = (column: string): boolean => baseName(column) === "score";

/** The column whose logged threshold this one would be. */
export const thresholded = (column: string): string | undefined => /^(.+?)[\s_.-]threshold$/i.exec(column)?.[1];

/** The columns of a table of samples that are monitors if they vary within some episode, or are named score. */
export function monitorCandidates({ table, roles, spread }: Sheet): string[] {
  const used = Object.values(roles).flat();
  return [...table.columns]
    .filter(([name]) => !used.includes(name) && !hasRoleName(name) && !isIndex(name) && !spread?.perRecord.has(name))
    .filter(([name, column]) => isNumeric(column) || (isScore(name) && column.tally.vectors + column.tally.lists === 0))
    .map(([name]) => name);
}
