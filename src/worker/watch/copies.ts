import { sum } from "../../basics/arrays";
import { kindOf } from "../../formats/file-kinds";
import { inParallel } from "../../formats/in-parallel";
import { checkLimit } from "../../formats/limits";
import type { SourceFile } from "../../formats/source-file";
import { isVideo } from "../../formats/video-files";
import type { Entry } from "./folders";

/**
 * Nothing tells that a writer is done but its silence, and a buffer is silent too until it fills. So a file counts as
 * growing for three times the longest pause that was seen in it, within these limits.
 */
const SILENCE = { pauses: 3, leastMs: 30_000, mostMs: 600_000 };

const AT_ONCE = 6;
const SEARCH_BYTES = 2 ** 16;
const LINE_END = 10;

export interface Copy extends SourceFile {
  isGrowing: boolean;
  /** While it grows: its whole rows, or null if it has none yet. */
  soFar: Blob | null;
}

interface Tracked extends Copy, Pick<Entry, "size" | "modified"> {
  changedAt: number;
  longestPause: number;
}

export const hasLines = (path: string): boolean =>
  !isVideo(path) && !/\.gz$/i.test(path) && [undefined, "csv", "jsonl"].includes(kindOf(path));

/** The place after the last line end before `end`, or 0. */
async function lineStartBefore(blob: Blob, end: number): Promise<number> {
  for (let to = end; to > 0; to -= SEARCH_BYTES) {
    const from = Math.max(0, to - SEARCH_BYTES);
    const at = new Uint8Array(await blob.slice(from, to).arrayBuffer()).lastIndexOf(LINE_END);
    if (at >= 0) return from + at + 1;
  }
  return 0;
}

async function wholeRows({ path, blob }: SourceFile): Promise<Blob | null> {
  if (!hasLines(path)) return blob;
  const end = await lineStartBefore(blob, blob.size);
  const isHeaderOnly = kindOf(path) === "csv" && (await lineStartBefore(blob, end - 1)) === 0;
  if (end === 0 || isHeaderOnly) return null;
  return end === blob.size ? blob : blob.slice(0, end);
}

/** Copies of a folder's files, which stay as they are while the run is read, and what is known of their writers. */
export class Copies {
  private tracked: Map<string, Tracked> | undefined;
  private lastListed = new Map<string, Entry>();

  get all(): Copy[] {
    return [...(this.tracked?.values() ?? [])];
  }

  /** Catches up with a listing that was made at `now`. True if anything has changed. */
  async follow(entries: Entry[], now: number): Promise<boolean> {
    const logs = entries.filter(({ path }) => !isVideo(path));
    checkLimit("files", logs.length);
    checkLimit(
      "bytes",
      sum(logs, ({ size }) => size),
    );
    const before = this.tracked;
    const after = await inParallel(entries, AT_ONCE, async (entry) => aged(await this.copyOf(entry, now), now));
    this.tracked = new Map(after.map((file) => [file.path, file]));
    this.lastListed = new Map(entries.map((entry) => [entry.path, entry]));
    return after.length !== before?.size || after.some((file) => file !== before.get(file.path));
  }

  private async copyOf(entry: Entry, now: number): Promise<Tracked> {
    const { path, size, modified } = entry;
    const isAs = (other?: Pick<Entry, "size" | "modified">): boolean =>
      other?.size === size && other.modified === modified;
    const old = this.tracked?.get(path);
    // A file that shrinks is being written anew, and half of it would pass for all.
    if (old && (isAs(old) || (size < old.size && !isAs(this.lastListed.get(path))))) return old;
    const blob = await entry.read();
    // A network disk has a clock of its own, so a file's date counts only where nothing else is known.
    const changedAt = this.tracked ? now : now - Math.max(0, entry.age);
    const longestPause = old ? Math.max(old.longestPause, now - old.changedAt) : 0;
    const soFar = await wholeRows({ path, blob });
    return { path, blob, soFar, size, modified, changedAt, longestPause, isGrowing: !isVideo(path) };
  }
}

function aged(file: Tracked, now: number): Tracked {
  const { pauses, leastMs, mostMs } = SILENCE;
  const isStill = now - file.changedAt > Math.min(mostMs, Math.max(leastMs, pauses * file.longestPause));
  return file.isGrowing && isStill ? { ...file, isGrowing: false } : file;
}
