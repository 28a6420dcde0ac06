import type { Text } from "../../formats/column";
import type { Spans } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import type { TableReading } from "../../run/reading";
import type { Role } from "../../run/roles";
import type { FileGroup } from "../files/tables";
import type { Keys } from "../keys";
import type { Arrangement } from "../rows";

/** What a table and its columns are taken for. */
export interface TableMapping {
  holds: TableReading["holds"];
  /** The columns of each role, best first. */
  roles: Readonly<Record<Role, string[]>>;
  /** Why a column that has a role's name does not have that role. */
  unused: ReadonlyMap<string, string>;
}

/** Columns with their roles. Each step of the mapping returns a new one. */
export interface MappedTable extends FileGroup, TableMapping {
  /** Set where lists were spread over rows. A hollow row stands for a record with no samples. */
  spread: { records: Spans; perRecord: Set<string>; hollowRows: number[] } | null;
}

/** A table whose rows are sorted into its own episodes. */
export interface KeyedTable extends MappedTable {
  /** What tells episodes apart, by slot: "stream:0", "split:0", "task:0", "task:1", "episode:0" and so on. */
  identity: ReadonlyMap<string, Text>;
  /** Rows that run.json leaves out have the key NONE. */
  keys: Keys;
  /** By key, in the order of the log. */
  rows: Arrangement;
}

/** A use of a column that is no role, such as "monitor stac". A table is known by its files. */
export interface ColumnUse extends Pick<FileGroup, "files"> {
  column: string;
  as: string;
}

/** Without a guessed role for some columns. */
export function withdrawn<T extends MappedTable>(log: T, role: Role, columns: string[], reason: string): T {
  if (columns.length === 0) return log;
  return {
    ...withRole(
      log,
      role,
      log.roles[role].filter((column) => !columns.includes(column)),
    ),
    unused: new Map([...log.unused, ...columns.map((column) => [column, reason] as const)]),
  };
}

export const withRole = <T extends MappedTable>(log: T, role: Role, columns: string[]): T => ({
  ...log,
  roles: { ...log.roles, [role]: columns },
});

export const columnsWithRoles = ({ roles }: MappedTable): string[] => Object.values(roles).flat();

export const isGuessed = ({ columns }: Manifest, role: Role): boolean => columns?.[role] === undefined;

export const fileOf = ({ files }: FileGroup): string => files[0].path;
