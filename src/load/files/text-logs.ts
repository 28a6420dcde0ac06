import { thin } from "../../basics/arrays";
import { inParallel } from "../../formats/in-parallel";
import { plannedUse } from "../../formats/plan";
import { headerOf } from "../../formats/read-file";
import type { SourceFile } from "../../formats/source-file";
import type { Manifest } from "../../run/manifest";
import type { Memo } from "./folder";
import { mayBeText } from "./no-data";
import { planOf } from "./plan-of";

/** So many logs show what columns a run's tables have. */
export const COMPARED_LOGS = 16;

/** Files of other endings that are tables like the logs, or that have a column for the episode. */
export async function textLogs(
  files: SourceFile[],
  logs: SourceFile[],
  manifest: Manifest,
  memo: Memo,
): Promise<SourceFile[]> {
  const candidates = files.filter(({ path }) => mayBeText(path));
  if (logs.length === 0) return candidates.filter(({ path }) => /\.(?:txt|log|dat)(?:\.gz)?$/i.test(path));
  if (candidates.length === 0) return [];
  const plan = planOf(manifest);
  const header = async (file: SourceFile): Promise<string[]> =>
    (await memo.of(file, "header", () => headerOf(file, plan))) ?? [];
  const known = (await Promise.all(thin(logs, COMPARED_LOGS).map(header))).map((names) => names.toSorted().join());
  const headers = await inParallel(candidates, 16, header);
  const isLog = (names: string[]): boolean =>
    (names.length > 0 && known.includes(names.toSorted().join())) ||
    (names.length > 2 && names.some((name) => plannedUse(plan, name) === "episode"));
  return candidates.filter((_, i) => isLog(headers[i]));
}
