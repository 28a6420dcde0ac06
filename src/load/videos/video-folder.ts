import { groupBy } from "../../basics/arrays";
import { besideUrl, isUrl, pathOfUrl } from "../../formats/download";
import { folderOf, nameOf } from "../../formats/file-kinds";
import { endingOf, VIDEO_ENDINGS, videoKey } from "../../formats/video-files";
import type { Clip } from "../../run/videos";

const rank = (path: string): number => VIDEO_ENDINGS.indexOf(endingOf(path));

/** With forward slashes, and with . and .. worked out as far as they can be. */
export function tidy(path: string): string {
  const kept: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "." && (part !== "" || kept.length === 0)) kept.push(part);
  }
  return kept.join("/");
}

function sharedEnding(a: string[], b: string[]): number {
  let parts = 0;
  while (parts < Math.min(a.length, b.length) && a.at(-1 - parts) === b.at(-1 - parts)) parts++;
  return parts;
}

/** A clip as it is written, and the log that it is written in. */
export type Named = Clip & { log?: string };

interface Match {
  file: string;
  /** How many parts of its path agree, and the parts before them as they are written. */
  parts: number;
  lost: string[];
}

/** The paths of a run's videos, one for each name. */
export class VideoFolder {
  /** Without those that lie nearby. */
  readonly paths: string[];
  private readonly byKey = new Map<string, string>();
  private readonly byName: Map<string, string[]>;
  private readonly nearby: Set<string>;

  /** `base` is the folder of run.json. */
  constructor(
    own: string[],
    nearby: string[],
    private readonly base: string,
  ) {
    for (const path of [...nearby, ...own].sort((a, b) => rank(b) - rank(a))) this.byKey.set(videoKey(path), path);
    this.nearby = new Set(nearby);
    this.paths = [...this.byKey.values()].filter((path) => !this.nearby.has(path)).sort();
    this.byName = groupBy(this.byKey.values(), (path) => nameOf(videoKey(path)));
  }

  at(path: string): string | undefined {
    return this.byKey.get(videoKey(path));
  }

  private match({ path, log }: Named): Match | null {
    const written = tidy(isUrl(path) ? pathOfUrl(path) : path);
    const folders = [log === undefined ? this.base : folderOf(log), this.base, ""];
    const exact = folders.map((folder) => this.at(tidy(folder ? `${folder}/${written}` : written))).find(Boolean);
    if (exact) return { file: exact, parts: Number.POSITIVE_INFINITY, lost: [] };
    const parts = videoKey(written).split("/");
    const [best, next] = (this.byName.get(parts[parts.length - 1]) ?? [])
      .map((file) => ({ file, parts: sharedEnding(parts, videoKey(file).split("/")) }))
      .filter((one) => one.parts > 1 || !this.nearby.has(one.file))
      .sort((a, b) => b.parts - a.parts);
    return best && best.parts !== next?.parts ? { ...best, lost: parts.slice(0, -best.parts) } : null;
  }

  /**
   * Each clip with its file's path. One that is written for another machine gets the file with the longest ending in
   * common, unless that file fits another path better, or the other paths show that its own would lie elsewhere.
   */
  locate(named: Named[][]): Clip[][] {
    const matches = named.map((clips) => clips.map((clip) => this.match(clip)));
    const found = matches.flat().filter((match) => match !== null);
    const moved = new Set(found.map(({ lost }) => JSON.stringify(lost)));
    const longest = new Map<string, number>();
    for (const { file, parts } of found) longest.set(file, Math.max(parts, longest.get(file) ?? 0));
    const holds = ({ file, parts, lost }: Match): boolean =>
      parts === longest.get(file) && !lost.some((_, depth) => moved.has(JSON.stringify(lost.slice(0, depth))));
    return named.map((clips, e) =>
      clips.map(({ log, ...clip }, c) => {
        const match = matches[e][c];
        if (match && holds(match)) return { ...clip, path: match.file };
        if (isUrl(clip.path)) return clip;
        const path = tidy(clip.path);
        const isBesideLog = log !== undefined && isUrl(log) && !path.startsWith("/");
        return { ...clip, path: isBesideLog ? besideUrl(log, path) : path };
      }),
    );
  }
}
