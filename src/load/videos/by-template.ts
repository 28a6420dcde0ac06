import { thin, unique } from "../../basics/arrays";
import { escapeRegExp } from "../../basics/escape-regexp";
import { stemOf, withoutEndings } from "../../formats/file-kinds";
import { quote, Refusal } from "../../formats/refusal";
import { isVideo, videoKey } from "../../formats/video-files";
import { keyOf } from "../../run/episodes";
import { MANIFEST_FILE, type VideoSource } from "../../run/manifest";
import type { Assembly } from "../assembly/assembly";
import { type EpisodeWords, fileOfEpisode, wordsOf } from "./episode-words";
import { type Named, tidy } from "./video-folder";

/** {name}, or {name:06d} as Python pads a number. */
const FIELD = /\{\s*([^{}:\s][^{}:]*?)\s*(?::(?:0(\d{1,2}))?[ds]?\s*)?\}/g;
const CAMERA = "{camera}";

/** Undefined if a field has no value. */
export function fill(template: string, read: (name: string) => string | number | undefined): string | undefined {
  let isWhole = true;
  const text = template.replace(FIELD, (_, name: string, width = "0") => {
    const value = read(name);
    isWhole &&= value !== undefined;
    return String(value).padStart(Number(width), "0");
  });
  return isWhole ? text : undefined;
}

const logsOf = ({ timelines, episodes }: Assembly): EpisodeWords =>
  episodes.id.map((_, e) => timelines.map((timeline) => fileOfEpisode(timeline, e)).find(Boolean));

const fault = (message: string, remedy: string): Refusal =>
  new Refusal({ file: MANIFEST_FILE, place: "at videos", message, remedy });

function fieldOf(assembly: Assembly, written: string): EpisodeWords {
  const { episodes } = assembly;
  const name = written.toLowerCase();
  if (name === "task" || name === "episode" || name === "stream" || name === "split") {
    return episodes.id.map((_, e) => keyOf(episodes, e)[name]);
  }
  if (name === "success") return Array.from(episodes.failed, (failed) => String(1 - failed));
  if (name === "$file") return logsOf(assembly).map((log) => log && stemOf(log));
  if (name === "$path") return logsOf(assembly).map((log) => log && withoutEndings(log));
  const words = wordsOf(assembly, written);
  if (words) return words;
  const remedy = "Use a column, or one of task, episode, stream, split, success, camera, $file and $path.";
  throw fault(`No table has the column ${quote(written)}.`, remedy);
}

/** So many episodes show which cameras there are. */
const LOOKED_AT = 24;

/** The words that the videos have where these paths have {camera}, be that once or more often. */
function camerasFor(paths: string[], videos: string[]): string[] {
  const keys = videos.map(videoKey);
  const found = thin(paths, LOOKED_AT).flatMap((path) => {
    const [before, ...after] = videoKey(tidy(path)).split(CAMERA).map(escapeRegExp);
    const pattern = new RegExp(`${before ? "(?:^|/)" : "^"}${before}(?<camera>[^/]+)${after.join("\\k<camera>")}$`);
    return keys.flatMap((key) => pattern.exec(key)?.[1] ?? []);
  });
  return unique(found).sort();
}

function bySource(assembly: Assembly, source: Exclude<VideoSource, string>, videos: string[]): Named[][] {
  if (/[{}]/.test(source.path.replace(FIELD, ""))) {
    throw fault(
      `${quote(source.path)} has a brace that encloses no name.`,
      "Write {episode}, or {episode:04d} to pad it with zeros.",
    );
  }
  const fields = new Map<string, EpisodeWords>();
  const field = (name: string): EpisodeWords =>
    fields.get(name) ?? (fields.set(name, fieldOf(assembly, name)).get(name) as EpisodeWords);
  const seconds = (column: string | undefined, e: number): number | undefined => {
    const word = column && field(column)[e];
    return word && Number(word) >= 0 ? Number(word) : undefined;
  };
  const paths = assembly.episodes.id.map((_, e) =>
    fill(source.path, (name) => (name.toLowerCase() === "camera" ? (source.camera ?? CAMERA) : field(name)[e])),
  );
  const open = paths.filter((path): path is string => Boolean(path?.includes(CAMERA)));
  const seen = camerasFor(open, videos);
  const cameras = seen.length > 0 ? seen : [source.camera ?? ""];
  return paths.map((path, e) =>
    path === undefined
      ? []
      : cameras.map((camera) => ({
          camera,
          path: seen.length > 0 ? path.replaceAll(CAMERA, () => camera) : path,
          from: seconds(source.from, e),
          to: seconds(source.to, e),
        })),
  );
}

export const sideBySide = (cameras: Named[][][]): Named[][] =>
  cameras[0].map((_, e) => cameras.flatMap((all) => all[e]));

export const byTemplate = (assembly: Assembly, sources: VideoSource[], videos: string[]): Named[][] =>
  sideBySide(
    sources.map((source) => bySource(assembly, typeof source === "string" ? { path: source } : source, videos)),
  );

/** The columns that hold paths of videos, and those that may have but whose text was too varied to keep. */
export function pathColumns({ timelines }: Assembly): { kept: string[]; lost: string[] } {
  const columns = timelines.flatMap(({ log }) => [...log.table.columns]);
  const holdsPaths = (words: string[] = []): boolean =>
    thin(words, LOOKED_AT).filter(isVideo).length * 2 > Math.min(words.length, LOOKED_AT);
  return {
    kept: unique(columns.filter(([, { text }]) => holdsPaths(text?.words)).map(([name]) => name)),
    lost: unique(columns.filter(([name, { givenUp }]) => givenUp && /video|mp4/i.test(name)).map(([name]) => name)),
  };
}

export function byColumns(assembly: Assembly, columns: string[]): Named[][] {
  return sideBySide(
    columns.map((column) => {
      const holding = assembly.timelines.filter(({ log }) => log.table.columns.has(column));
      const logs = logsOf({ ...assembly, timelines: holding });
      const camera = columns.length > 1 ? column : "";
      const paths = wordsOf(assembly, column) as EpisodeWords;
      return paths.map((path, e) => (path && isVideo(path) ? [{ camera, path, log: logs[e] }] : []));
    }),
  );
}
