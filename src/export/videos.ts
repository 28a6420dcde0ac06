import { indicesWhere, sum, unique } from "../basics/arrays";
import { Absent, download, pathOfUrl } from "../formats/download";
import { stemOf } from "../formats/file-kinds";
import { inParallel } from "../formats/in-parallel";
import { Refusal } from "../formats/refusal";
import { endingOf, handedOver } from "../formats/video-files";
import { type EpisodeKey, indexOf, TEST } from "../run/episodes";
import type { VideoAlignment, VideoSource } from "../run/manifest";
import type { Run } from "../run/run";
import { type Clip, describeVideoSize, lengthQuestion, type VideoSize } from "../run/videos";
import { placeOf, REQUEST, type Source } from "../videos/source";
import { slug } from "./text";
import type { TidyTable } from "./tidy-tables";
import type { Files } from "./zip";

export interface VideoChoice {
  episodes: "all" | "failures" | EpisodeKey[];
  /** The address that the run's paths start from, if it has one. */
  home: string | null;
  /** As it was found from all the videos, which the few that are chosen may not show. */
  alignment?: VideoAlignment;
}

/** Videos that go into an export, under their new paths. */
export interface Carried {
  /** By episode. */
  clips: Clip[][];
  files: Files;
  alignment?: VideoAlignment;
  /** The answers about their lengths. */
  asIs: string[];
}

const AT_ONCE = 6;
/** An export is made in memory. */
const MOST_BYTES = 1.5e9;

function episodesOf({ episodes }: Run, { episodes: chosen }: VideoChoice): number[] {
  if (Array.isArray(chosen)) return chosen.map((key) => indexOf(episodes, key));
  return indicesWhere(
    episodes.count,
    (e) => chosen === "all" || (episodes.failed[e] === 1 && episodes.split[e] === TEST),
  );
}

async function sizeAt(source: Source): Promise<number | null> {
  if (typeof source !== "string") return source.size;
  const response = await fetch(source, { ...REQUEST, method: "HEAD" }).catch(() => null);
  const isVideo = response?.ok && !response.headers.get("content-type")?.includes("html");
  return isVideo ? Number(response.headers.get("content-length")) : null;
}

/** The chosen episodes' files, each once. None is read. */
async function stockOf(run: Run, choice: VideoChoice) {
  const paths = unique(episodesOf(run, choice).flatMap((e) => run.videos?.clips[e]?.map(({ path }) => path) ?? []));
  const found = await inParallel(paths, AT_ONCE, async (path) => {
    const blob = await handedOver(run.videos?.files.get(path) ?? null);
    const source = await placeOf({ path, blob }, choice.home).catch((error) =>
      error instanceof Absent ? null : Promise.reject(error),
    );
    const size = source && (await sizeAt(source));
    return source && typeof size === "number" ? [{ path, source, size }] : [];
  });
  const there = found.flat();
  return { there, missing: paths.length - there.length };
}

export async function videoSizeOf(runs: Run[], choice: VideoChoice): Promise<VideoSize> {
  const stocks = await inParallel(runs, 1, (run) => stockOf(run, choice));
  const all = stocks.flatMap(({ there }) => there);
  return { files: all.length, bytes: sum(all, ({ size }) => size), missing: sum(stocks, ({ missing }) => missing) };
}

export function checkVideoSize(size: VideoSize): void {
  if (size.bytes <= MOST_BYTES) return;
  const message = `That is ${describeVideoSize(size)}, and an export can hold ${MOST_BYTES / 1e6} MB of them.`;
  throw new Refusal({ message, remedy: "Choose fewer episodes, or put the run's own folder on a web host." });
}

export interface Video {
  bytes: Uint8Array;
  ending: string;
}

/** Gives a video without its tags, or null if it cannot. It is handed in, since its code is large and seldom needed. */
export type Rewrap = (bytes: Uint8Array) => Promise<Video | null>;

function refuseTags(file: string): never {
  const message =
    "It is no MP4 or WebM file that a browser plays, so its tags, which may name you, cannot be left out.";
  throw new Refusal({ file, message, remedy: "Convert it to H.264 or VP9, or export without it." });
}

/** Reads the chosen videos. With `rewrap` they are for an anonymous export, whose files and cameras are only numbered. */
export async function carry(run: Run, choice: VideoChoice, rewrap: Rewrap | null): Promise<Carried> {
  const { there } = await stockOf(run, choice);
  const contents = await inParallel([...there.entries()], AT_ONCE, async ([i, { path, source }]) => {
    const blob = typeof source === "string" ? await download(source) : source;
    const given = { bytes: new Uint8Array(await blob.arrayBuffer()), ending: endingOf(pathOfUrl(path)) };
    const { bytes, ending } = rewrap ? ((await rewrap(given.bytes)) ?? refuseTags(path)) : given;
    return [`videos/${i + 1}${rewrap ? "" : `-${slug(stemOf(path))}`}.${ending}`, bytes] as const;
  });
  const renamed = new Map(there.map(({ path }, i) => [path, contents[i][0]]));
  const chosen = new Set(episodesOf(run, choice));
  const cameras = run.reading.videos?.cameras ?? [];
  const carried = ({ camera, path, ...span }: Clip): Clip[] => {
    const name = rewrap && camera ? `camera ${cameras.indexOf(camera) + 1}` : camera;
    return renamed.has(path) ? [{ ...span, camera: name, path: renamed.get(path) as string }] : [];
  };
  const answered = run.manifest.asIs ?? [];
  return {
    clips: (run.videos?.clips ?? []).map((clips, e) => (chosen.has(e) ? clips.flatMap(carried) : [])),
    files: new Map(contents),
    alignment: choice.alignment,
    asIs: [[undefined, undefined], ...renamed].flatMap(([path, name]) =>
      answered.includes(lengthQuestion(path)) ? [lengthQuestion(name)] : [],
    ),
  };
}

/** The table of episodes with a column of paths for each camera, and what run.json says of those. */
export function withVideoColumns(table: TidyTable, { clips }: Carried): { table: TidyTable; videos: VideoSource[] } {
  const [texts, numbers] = [new Map(table.texts), new Map(table.numbers)];
  const videos = unique(clips.flat().map(({ camera }) => camera)).map((camera, c): VideoSource => {
    const own = clips.map((all) => all.find((clip) => clip.camera === camera));
    const column = `video ${c + 1}`;
    texts.set(
      column,
      own.map((clip) => clip?.path ?? ""),
    );
    const ends = (["from", "to"] as const).filter((end) => own.some((clip) => clip?.[end] !== undefined));
    for (const end of ends)
      numbers.set(
        `${column} ${end}`,
        Float64Array.from(own, (clip) => clip?.[end] ?? Number.NaN),
      );
    const named = Object.fromEntries(ends.map((end) => [end, `${column} ${end}`]));
    return { path: `{${column}}`, camera: camera || undefined, ...named };
  });
  return { table: { ...table, texts, numbers }, videos };
}
