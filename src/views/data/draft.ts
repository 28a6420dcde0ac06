import type { Manifest } from "../../run/manifest";
import type { Reading } from "../../run/reading";
import type { Role } from "../../run/roles";

/** What every part of the editor gets: run.json as it stands, and how the files were last read. */
export interface DraftProps {
  draft: Manifest;
  reading: Reading;
  onChange(draft: Manifest): void;
}

/** Drops keys that are undefined, so that run.json says only what the user said. */
export function withKeys<T extends object>(object: T, change: Partial<T>): T {
  return Object.fromEntries(Object.entries({ ...object, ...change }).filter(([, value]) => value !== undefined)) as T;
}

export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

export function withRole(draft: Manifest, role: Role, value: string | string[] | null | undefined): Manifest {
  // Only one of `success` and `failed` may be named, so setting one clears the other.
  const other = value && { success: { failed: undefined }, failed: { success: undefined } }[role as string];
  return withKeys(draft, { columns: unlessEmpty(withKeys(draft.columns ?? {}, { ...other, [role]: value })) });
}

export function logColumns({ tables }: Reading): string[] {
  return [
    ...new Set([
      ...tables.filter(({ holds }) => holds !== "sensors").flatMap(({ columns }) => columns.map(({ name }) => name)),
      "$file",
      "$folder",
      "$path",
    ]),
  ];
}
