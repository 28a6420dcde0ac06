import { thin } from "../../basics/arrays";
import { nameOf, sharedFolderOf } from "../../formats/file-kinds";
import { inParallel } from "../../formats/in-parallel";
import type { SourceFile } from "../../formats/source-file";
import { isVideo, isVideoIndex } from "../../formats/video-files";
import { MANIFEST_FILE, RUN_FORMAT } from "../../run/manifest";
import { Memo } from "./folder";
import { mayBeText, whyNoData } from "./no-data";
import { COMPARED_LOGS, textLogs } from "./text-logs";

/** Enough for a header, or for a line that holds a whole episode. */
export const HEAD_BYTES = 2 ** 18;

const AT_ONCE = 16;

/**
 * Of a folder's files, those that are worth copying to whoever reads the run: the data, the videos, and any with one of
 * the `named` names. With no data there are none. Headers tell which files of other endings are logs, and
 * `headOf` gives a file's first bytes where its blob would go stale.
 */
export async function runFilesAmong<File extends SourceFile>(
  all: File[],
  named: string[],
  headOf = async ({ blob }: File): Promise<Blob> => blob,
): Promise<File[]> {
  const shared = sharedFolderOf(all);
  // The innermost shared folder stays, since a run may take its name or a column from it.
  const above = shared.length - nameOf(shared).length;
  const inside = all.map((file) => ({ ...file, path: file.path.slice(above) }));
  const data = inside.filter(
    ({ path }) => whyNoData(path.slice(shared.length - above)) === null || named.includes(nameOf(path)),
  );
  const logs = data.filter(({ path }) => nameOf(path) !== MANIFEST_FILE);
  const candidates = inside.filter(({ path }) => mayBeText(path));
  const heads = (files: File[]) => inParallel(files, AT_ONCE, async (file) => ({ ...file, blob: await headOf(file) }));
  const compared = await heads(candidates.length > 0 ? thin(logs, COMPARED_LOGS) : []);
  const others = await textLogs(await heads(candidates), compared, { format: RUN_FORMAT }, new Memo());
  const read = new Set([...data, ...others].map(({ path }) => path));
  return read.size === 0 ? [] : inside.filter(({ path }) => read.has(path) || isVideo(path) || isVideoIndex(path));
}
