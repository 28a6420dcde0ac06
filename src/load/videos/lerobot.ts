import { unique } from "../../basics/arrays";
import type { SourceFile } from "../../formats/source-file";
import { readJsonFile } from "../../run/files/manifests";
import type { Clip } from "../../run/videos";
import type { Assembly } from "../assembly/assembly";
import type { Memo } from "../files/folder";
import { fill } from "./by-template";
import { fileOfEpisode, wordsOf } from "./episode-words";

/** Up to version 2.1 an episode has a file of its own. From version 3 on, a table says where in which file it is. */
const OWN_FILE = "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4";
const SHARED_FILE = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4";
const USUAL_CHUNK = 1000;

const OWN_VIDEO = /^(.*\/|)videos\/chunk-\d+\/([^/]+)\/episode_\d+\.\w+$/;
const META_FILE = /^(.*\/|)meta\/(?:info\.json|episodes\/.*)$/;
const START_COLUMN = /^videos\/(.+)\/from_timestamp$/;

export interface DataSet {
  /** "", or a folder with its closing slash. */
  root: string;
  clipsOf(index: number): Clip[];
}

interface Info {
  video_path?: unknown;
  chunks_size?: unknown;
  features?: Record<string, { dtype?: unknown } | null>;
}

const shortName = (key: string): string => key.replace(/^observation\.images?\./, "");

async function rowsOf(file: SourceFile): Promise<Record<string, unknown>[]> {
  const { readParquetRows } = await import("../../formats/parquet-rows");
  return readParquetRows(file, (name) => name === "episode_index" || name.startsWith("videos/"));
}

async function dataSetAt(root: string, indexes: SourceFile[], videos: string[], memo: Memo): Promise<DataSet> {
  const own = indexes.filter(({ path }) => path.startsWith(`${root}meta/`));
  const infoFile = own.find(({ path }) => path.endsWith(".json"));
  const info: Info = Object(infoFile && (await memo.of(infoFile, "info", () => readJsonFile(infoFile))));
  const tables = own.filter((file) => file !== infoFile).map((file) => memo.of(file, "clips", () => rowsOf(file)));
  const rows = new Map((await Promise.all(tables)).flat().map((row) => [Number(row.episode_index), row]));
  const template = typeof info.video_path === "string" ? info.video_path : tables.length > 0 ? SHARED_FILE : OWN_FILE;
  const keys = unique([
    ...Object.entries(info.features ?? {}).flatMap(([key, feature]) => (feature?.dtype === "video" ? [key] : [])),
    ...Object.keys(rows.values().next().value ?? {}).flatMap((name) => START_COLUMN.exec(name)?.[1] ?? []),
    ...videos.flatMap((path) => (OWN_VIDEO.exec(path)?.[1] === root ? (OWN_VIDEO.exec(path)?.[2] ?? []) : [])),
  ]);
  const clipOf = (key: string, index: number): Clip[] => {
    const cell = (name: string): number | undefined => {
      const value = rows.get(index)?.[`videos/${key}/${name}`] ?? undefined;
      return value === undefined ? value : Number(value);
    };
    const chunk = Math.floor(index / (Number(info.chunks_size) || USUAL_CHUNK));
    const fields = new Map(Object.entries({ video_key: key, episode_index: index, episode_chunk: chunk }));
    const path = fill(template, (name) => fields.get(name) ?? cell(name));
    const [from, to] = [cell("from_timestamp"), cell("to_timestamp")];
    return path === undefined ? [] : [{ camera: shortName(key), path: root + path, from, to }];
  };
  return { root, clipsOf: (index) => keys.flatMap((key) => clipOf(key, index)) };
}

/** `indexes` are the files in which data sets say where their videos are. No video is opened. */
export function readDataSets(indexes: SourceFile[], videos: string[], memo: Memo): Promise<DataSet[]> {
  const roots = unique([
    ...indexes.flatMap(({ path }) => META_FILE.exec(path)?.[1] ?? []),
    ...videos.flatMap((path) => OWN_VIDEO.exec(path)?.[1] ?? []),
  ]).sort((a, b) => b.length - a.length);
  return Promise.all(roots.map((root) => dataSetAt(root, indexes, videos, memo)));
}

/** An episode is of the data set that one of its logs lies in, or else of the only one. */
export function byDataSet(assembly: Assembly, dataSets: DataSet[]): Clip[][] {
  const indices = wordsOf(assembly, "episode_index") ?? assembly.episodes.id;
  return indices.map((index, e) => {
    const logs = assembly.timelines.flatMap((timeline) => fileOfEpisode(timeline, e) ?? []);
    const own =
      dataSets.length === 1 ? dataSets[0] : dataSets.find(({ root }) => logs.some((log) => log.startsWith(root)));
    return own && index !== undefined && /^\d+$/.test(index) ? own.clipsOf(Number(index)) : [];
  });
}
