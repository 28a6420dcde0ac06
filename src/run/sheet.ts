import type { Text } from "../formats/column";
import type { Spans } from "../formats/spans";
import type { FileGroup } from "./files/tables";
import type { Manifest } from "./manifest";
import type { Notice } from "./notice";
import type { TableReading } from "./reading";
import type { Role } from "./roles";

/** A table on its way to meaning. Each step of loading fills in more, and the Data view shows how far it got. */
export interface Sheet extends FileGroup {
  holds: TableReading["holds"];
  /** The columns of each role. For an outcome or the time, every candidate, best first. */
  roles: Record<Role, string[]>;
  /** What tells its episodes apart, by slot: "stream:0", "split:0", "task:0", "task:1", "episode:0" and so on. */
  identity: Map<string, Text>;
  /** Set once its lists have been spread over rows. */
  spread: { records: Spans; perRecord: Set<string>; hollowRows: number[] } | null;
  /** What else each column was taken for, and why others were passed over. */
  takenFor: Map<string, string[]>;
  notes: Map<string, string>;
}

/** What the steps of loading share. */
export interface Context {
  manifest: Manifest;
  notices: Notice[];
}

export function take(sheet: Sheet, column: string, what: string): void {
  sheet.takenFor.set(column, [...new Set([...(sheet.takenFor.get(column) ?? []), what])]);
}

/** Takes a guessed role back from some of its columns. */
export function withdraw(sheet: Sheet, role: Role, columns: string[], reason: string): void {
  for (const column of columns) sheet.notes.set(column, reason);
  sheet.roles[role] = sheet.roles[role].filter((column) => !columns.includes(column));
}

export const isGuessed = ({ columns }: Manifest, role: Role): boolean => columns?.[role] === undefined;

export const fileOf = ({ files }: Sheet): string => files[0].path;
