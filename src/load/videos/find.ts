import { groupBy, listSome, thin, unique } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { isUrl } from "../../formats/download";
import { kindOf, pathFrom, withoutEndings } from "../../formats/file-kinds";
import { quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { keyOf } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import type { Reading } from "../../run/reading";
import type { Clip, VideoReading, Videos } from "../../run/videos";
import type { Assembly } from "../assembly/assembly";
import type { Memo } from "../files/folder";
import type { Inventory } from "../files/inventory";
import type { ColumnUse } from "../mapping/mapped-table";
import { byEpisodeName, byLogName } from "./by-name";
import { byColumns, byTemplate, pathColumns } from "./by-template";
import { ownLogs } from "./episode-words";
import { byDataSet, type DataSet, readDataSets } from "./lerobot";
import { VideoFolder } from "./video-folder";

/** A run's videos, none of them opened, and what its files say of them. */
export interface VideoStock {
  files: SourceFile[];
  /** These may be another run's, so they count only where a path names them. */
  nearby: SourceFile[];
  base: string;
  dataSets: DataSet[];
  problems: string[];
}

/** What is wrong with videos is told with them. It never keeps a run from opening. */
function told<T>(error: unknown, problems: string[], instead: T): T {
  if (!(error instanceof Refusal)) throw error;
  problems.push(error.message);
  return instead;
}

export async function takeStock(
  { videos, videoIndexes, base }: Inventory,
  nearby: SourceFile[],
  memo: Memo,
): Promise<VideoStock> {
  const problems: string[] = [];
  const paths = videos.map(({ path }) => path);
  const dataSets = await readDataSets(videoIndexes, paths, memo).catch((error) => told(error, problems, []));
  return { files: videos, nearby, base, dataSets, problems };
}

type Way = Pick<VideoReading, "foundBy"> & { clips: Clip[][]; guessed?: true; columns?: string[] };

/** The likeliest first. Each is worked out only if those before it found no file. */
function* waysOf(assembly: Assembly, stock: VideoStock, { videos }: Manifest, problems: string[]): Iterable<Way> {
  const [own, nearby] = [stock.files, stock.nearby].map((files) => files.map(({ path }) => path));
  const folder = new VideoFolder(own, nearby, stock.base);
  if (videos !== undefined) {
    const sources = [videos].flat();
    if (sources.length === 0) return;
    try {
      yield { foundBy: "the template in run.json", clips: folder.locate(byTemplate(assembly, sources, folder.paths)) };
    } catch (error) {
      told(error, problems, null);
    }
    return;
  }
  const { kept, lost } = pathColumns(assembly);
  if (kept.length > 0) {
    const foundBy = `the paths in ${listSome(kept.map(quote), 4)}`;
    yield { foundBy, clips: folder.locate(byColumns(assembly, kept)), columns: kept };
  }
  if (stock.dataSets.length > 0) {
    const atHand = (clip: Clip): Clip => ({ ...clip, path: folder.at(clip.path) ?? clip.path });
    yield { foundBy: "LeRobot's layout", clips: byDataSet(assembly, stock.dataSets).map((clips) => clips.map(atHand)) };
  }
  const logs = ownLogs(assembly);
  if (folder.paths.length === 0) {
    const beside = (log: string | undefined): Clip[] =>
      log ? [{ camera: "", path: `${withoutEndings(log)}.mp4` }] : [];
    if (logs.length > 0) yield { foundBy: "the names of the logs", clips: logs[0].map(beside), guessed: true };
    return;
  }
  for (const named of logs) yield { foundBy: "the names of the logs", clips: byLogName(named, folder.paths) };
  yield { foundBy: "the names of the episodes", clips: byEpisodeName(assembly, folder.paths) };
  for (const name of lost) {
    problems.push(
      `If the column ${quote(name)} holds their paths, give {${name}} as the template: it is too long to guess from.`,
    );
  }
}

/** Without the clips that several episodes claim, since for all but one of them it would be another's video. */
function undisputed(clips: Clip[][], problems: string[]): Clip[][] {
  const nameOf = ({ path, from = 0 }: Clip): string => `${from} ${path}`;
  const claims = groupBy(
    clips.flatMap((own) => unique(own.map(nameOf))),
    (name) => name,
  );
  const isOwn = (clip: Clip): boolean => claims.get(nameOf(clip))?.length === 1;
  const disputed = unique(clips.flatMap((own) => own.filter((clip) => !isOwn(clip)).map(({ path }) => path)));
  if (disputed.length > 0) {
    const which = `${counted(disputed.length, "video")}, such as ${quote(disputed[0])}`;
    problems.push(
      `Several episodes claim the same video, so none of them shows it: ${which}. Give a template that tells them apart.`,
    );
  }
  return clips.map((own) => own.filter(isOwn));
}

/** Cameras of one name are numbered. */
function withDistinctCameras(clips: Clip[]): Clip[] {
  const isShared = ({ camera }: Clip): boolean => clips.filter((other) => other.camera === camera).length > 1;
  return clips.map((clip, c) => (isShared(clip) ? { ...clip, camera: `${clip.camera || "camera"} ${c + 1}` } : clip));
}

const EXAMPLES = 3;

interface Filmed {
  videos: Videos;
  reading: VideoReading;
  uses: ColumnUse[];
}

/** Null if the run has no video, and nothing in it speaks of one. */
export function findVideos(assembly: Assembly, stock: VideoStock, manifest: Manifest): Filmed | null {
  const { episodes } = assembly;
  const problems = [...stock.problems];
  const atHand = new Map([...stock.nearby, ...stock.files].map(({ path, blob }) => [path, blob]));
  let chosen: Way | undefined;
  for (const way of waysOf(assembly, stock, manifest, problems)) {
    const findsFile = way.clips.some((own) => own.some(({ path }) => atHand.has(path)));
    if (findsFile || (!chosen && way.clips.some((own) => own.length > 0))) chosen = way;
    if (findsFile) break;
  }
  if (!chosen && stock.files.length + problems.length === 0) return null;
  const clips = undisputed(chosen?.clips ?? episodes.id.map(() => []), problems).map(withDistinctCameras);
  const guessed = chosen?.guessed ?? false;
  const isPresent = ({ path }: Clip): boolean => atHand.has(path) || (isUrl(path) && !guessed);
  const named = [...clips.keys()].filter((e) => clips[e].length > 0);
  const files = new Map<string, Blob>();
  for (const { path } of clips.flat()) if (atHand.has(path)) files.set(path, atHand.get(path) as Blob);
  return {
    videos: { clips, files },
    uses: assembly.timelines.flatMap(({ log }) =>
      (chosen?.columns ?? []).map((column) => ({ files: log.files, column, as: "video" })),
    ),
    reading: {
      foundBy: chosen?.foundBy ?? "",
      guessed,
      cameras: unique(clips.flatMap((own) => own.map(({ camera }) => camera))).filter(Boolean),
      counts: {
        episodes: episodes.count,
        named: named.length,
        present: clips.filter((own) => own.some(isPresent)).length,
      },
      examples: thin(named, EXAMPLES).flatMap((e) => {
        const { task, episode } = keyOf(episodes, e);
        return clips[e].map((clip) => ({
          episode: `${episode} of task ${task}`,
          path: clip.path,
          present: isPresent(clip),
        }));
      }),
      problems,
    },
  };
}

/** Videos that are in use are not passed over, and a web host has to be told of them. */
export function withVideos(reading: Reading, filmed: Filmed | null, { base }: Inventory): Reading {
  if (!filmed) return reading;
  const { files } = filmed.videos;
  // Those in a zip are served with it.
  const isLoose = !reading.hosted.some((path) => kindOf(path) === "zip");
  const loose = isLoose ? [...files.keys()].filter((path) => !isUrl(path)).map((path) => pathFrom(base, path)) : [];
  return {
    ...reading,
    videos: filmed.reading,
    hosted: [...reading.hosted, ...loose],
    passedOver: reading.passedOver.filter(({ path }) => !files.has(path)),
  };
}
