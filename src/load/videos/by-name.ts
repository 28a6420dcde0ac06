import { groupBy, unique } from "../../basics/arrays";
import { folderOf, nameOf, stemOf } from "../../formats/file-kinds";
import { videoKey } from "../../formats/video-files";
import { keyOf } from "../../run/episodes";
import type { Clip } from "../../run/videos";
import type { Assembly } from "../assembly/assembly";
import type { EpisodeWords } from "./episode-words";

const partsOf = (folder: string): string[] => (folder === "" ? [] : folder.split("/"));

function sharedStart(a: string, b: string): number {
  const [own, other] = [partsOf(a), partsOf(b)];
  const differs = own.findIndex((part, i) => part !== other[i]);
  return differs < 0 ? own.length : differs;
}

/** A camera is named by the parts of its path that the episode's other videos lack. */
function asCameras(paths: string[]): Clip[] {
  const words = paths.map((path) => videoKey(path).split(/[/_. -]+/));
  return paths.map((path, i) => ({
    camera: words[i].filter((word) => !words.every((others) => others.includes(word))).join(" "),
    path,
  }));
}

/** Gives the folder of logs that a folder of videos belongs to: the one whose telling parts it has, such as a task. */
function homesAmong(folders: string[]): (folder: string) => string | undefined {
  const all = folders.map(partsOf);
  const shared = all[0].filter((part) => all.every((others) => others.includes(part)));
  const telling = all.map((parts) => parts.filter((part) => !shared.includes(part)));
  const known = new Map<string, string | undefined>(folders.map((folder) => [folder, folder]));
  return (folder) => {
    if (known.has(folder)) return known.get(folder);
    const own = partsOf(folder);
    const [best, next] = [...folders.keys()]
      .filter((f) => telling[f].every((part) => own.includes(part)))
      .sort((a, b) => telling[b].length - telling[a].length);
    known.set(folder, telling[best]?.length === telling[next]?.length ? undefined : folders[best]);
    return known.get(folder);
  };
}

/** The name itself, then what is left of it without a camera's word: ep7_left_wrist, ep7_left, ep7. */
function stemsOf(name: string): string[] {
  return [name, ...[...name.matchAll(/[_.-]+(?=\p{L})/gu)].map(({ index }) => name.slice(0, index)).reverse()];
}

/** The videos with the stem of each episode's log or, where each log has a folder to itself, those in that folder. */
export function byLogName(logs: EpisodeWords, videos: string[]): Clip[][] {
  const own = logs.filter((log) => log !== undefined);
  const folders = unique(own.map(folderOf));
  const byFolder = groupBy(videos, folderOf);
  if (own.length > 1 && folders.length === own.length && folders.some((folder) => byFolder.has(folder))) {
    return logs.map((log) => asCameras(log === undefined ? [] : (byFolder.get(folderOf(log)) ?? [])));
  }
  const homeOf = homesAmong(folders);
  const stems = new Set(own.map((log) => stemOf(log).normalize()));
  const stemAmong = (path: string): string | undefined => stemsOf(nameOf(videoKey(path))).find((one) => stems.has(one));
  const named = videos.filter(stemAmong);
  const byLog = groupBy(named, (path) => `${homeOf(folderOf(path))}/${stemAmong(path)}`);
  // Only the nearest folders count, so that an episode whose video is missing does not get one from another run.
  const nearest = new Map<string | undefined, number>();
  for (const folder of unique(named.map(folderOf))) {
    const home = homeOf(folder);
    const reach = home === folder ? Number.POSITIVE_INFINITY : sharedStart(home ?? "", folder);
    nearest.set(home, Math.max(reach, nearest.get(home) ?? 0));
  }
  return logs.map((log) => {
    if (log === undefined) return [];
    const home = folderOf(log);
    const isNear = (path: string): boolean =>
      folderOf(path) === home || sharedStart(home, folderOf(path)) === nearest.get(home);
    return asCameras((byLog.get(`${home}/${stemOf(log).normalize()}`) ?? []).filter(isNear));
  });
}

/** The videos that are named as SAFE names them, or by the episode's id alone, if need be in a folder of its task. */
export function byEpisodeName({ episodes }: Assembly, videos: string[]): Clip[][] {
  const byName = groupBy(videos, (path) => nameOf(videoKey(path)));
  const sharers = groupBy(episodes.id.keys(), (e) => episodes.id[e]);
  return episodes.id.map((_, e) => {
    const { task, episode, stream } = keyOf(episodes, e);
    const safe = byName.get(`task${task}--ep${episode}--succ${1 - episodes.failed[e]}`);
    const needed = [
      ...(!safe && episodes.taskNames.length > 1 && sharers.get(episode)?.length !== 1 ? [task] : []),
      ...(episodes.streamNames.length > 1 && sharers.get(episode)?.length !== 1 ? [stream] : []),
    ];
    const alike = safe ?? byName.get(episode.normalize()) ?? [];
    return asCameras(alike.filter((path) => needed.every((name) => partsOf(folderOf(path)).includes(name))));
  });
}
