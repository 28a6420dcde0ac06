import { baseName } from "../../formats/plan";
import type { Manifest, Mapping } from "../../run/manifest";
import { ROLE_NAMES } from "../../run/roles";
import type { Run } from "../../run/run";
import { pathFacts } from "./derive";

type Named = NonNullable<NonNullable<Manifest["exported"]>["fromPaths"]>[number];

/** The columns that rules cut from paths, or from other columns that were. */
function cutFrom(paths: string[], { derive = [] }: Mapping): (column: string) => boolean {
  const cut = new Set(pathFacts(paths).map(baseName));
  const isCut = (column: string): boolean => column.startsWith("$") || cut.has(baseName(column));
  for (const { from, pattern } of derive) {
    if (isCut(from)) for (const name of pattern.match(/(?<=\{)[^{}]+(?=\})/g) ?? []) cut.add(baseName(name));
  }
  return isCut;
}

/** Whose names were taken from the names of files or folders, and not from cells. */
export function rolesFromPaths({ manifest, reading, files, slices, notices }: Run): Named[] {
  const { tidiedFrom, exported } = manifest;
  const isCut = cutFrom(
    files.map(({ path }) => path),
    { derive: [...(tidiedFrom?.derive ?? []), ...(manifest.derive ?? [])] },
  );
  // A bundle of 0.1.0 does not list them, so its first mapping has to tell.
  const columnsOf = (role: Exclude<Named, "slice">): string[] => [
    ...(reading.roles[role]?.columns ?? []),
    ...(tidiedFrom ? [tidiedFrom.columns?.[role] ?? ROLE_NAMES[role]].flat() : []),
  ];
  const found: Record<Named, boolean> = {
    task: columnsOf("task").some(isCut) || notices.some(({ code }) => code === "task-from-file"),
    stream: columnsOf("stream").some(isCut),
    monitor: columnsOf("monitor").some(isCut),
    slice: slices ? isCut(slices.column) : false,
  };
  return (Object.keys(found) as Named[]).filter((role) => found[role] || exported?.fromPaths?.includes(role));
}
