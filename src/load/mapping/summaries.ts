import { kindOf } from "../../formats/file-kinds";
import { Refusal } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { flagOf } from "../../run/words";
import { textOf } from "../columns";
import type { MappedTable } from "./mapped-table";
import { isList, isStamp, listColumns, variesInLength } from "./shape";

/** A configuration or a summary: nothing in it is an episode, or a time within one. */
function holdsNoEpisodes(log: MappedTable, manifest: Manifest): boolean {
  const { roles, table, files } = log;
  if (roles.episode.length > 0) return false;
  if (roles.time.some((name) => table.rows > 1 || !isStamp(name) || isList(table, name))) return false;
  const isOutcome = (word: string): boolean => flagOf(word, "success", manifest.values?.success) !== undefined;
  const hasOutcome = [...roles.success, ...roles.failed].some(
    (name) => isList(table, name) || textOf(table, name).words.every(isOutcome),
  );
  const lists = listColumns(log);
  if (!hasOutcome) return !(files.length > 1 && lists.some((name) => variesInLength(table, name)));
  return files.length === 1 && lists.length === 0 && (table.rows === 1 || roles.duration.length === 0);
}

const unnumbered = ({ path }: { path: string }): string => path.replace(/\d+/g, "0");

/** Writers of partitioned data leave empty parts. Where rows name their episode, an empty part cannot be one. */
const mayHaveEmptyParts = ({ roles, table, header }: MappedTable): boolean =>
  table.rows > 0 && roles.episode.some((name) => header.includes(name));

/**
 * The tables that take part in the run. A file that is named like one of the logs, but for its numbers, is never
 * taken for a summary: it may be the episode that crashed.
 */
export function withoutSummaries(all: MappedTable[], manifest: Manifest): MappedTable[] {
  const logs = all.filter((log) => !holdsNoEpisodes(log, manifest));
  const names = new Set(logs.flatMap(({ files }) => files.map(unnumbered)));
  const kept = all.filter(
    (log) => logs.length === 0 || logs.includes(log) || log.files.some((file) => names.has(unnumbered(file))),
  );
  const problems = all
    .filter((log) => !mayHaveEmptyParts(log))
    .flatMap((log) =>
      log.files
        .filter(({ path, rows }) => rows === 0 && (kept.includes(log) || kindOf(path) !== "json"))
        .map(({ path }) => ({
          file: path,
          message: log.header.length > 0 ? "It has a header and no rows." : "It is empty.",
          remedy: "Write it again, or leave it out.",
          code: all.every(({ table }) => table.rows === 0) ? ("no-test-episode" as const) : undefined,
        })),
    );
  if (problems.length > 0) throw new Refusal(problems);
  return kept;
}
