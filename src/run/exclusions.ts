import { csvText } from "../formats/csv-text";
import { nameOf } from "../formats/file-kinds";
import { isVideo } from "../formats/video-files";
import { type EpisodeKey, type Keyed, keyOf, keyText } from "./episodes";

export const EXCLUSIONS_FILE = "exclusions.csv";

/** An episode that was lost or spoiled. The stream of a lost one may be unknown, and is then "". */
export interface Exclusion extends EpisodeKey {
  reason: string;
}

export interface ListedExclusion extends Exclusion {
  /** False for a lost episode. */
  logged: boolean;
}

/** By name alone, since a log may have a column of reasons too. A browser saves a second one as "exclusions (1).csv". */
export const isExclusionsFile = (path: string): boolean =>
  /^exclusions(?:[ _-]*(?:\(\d+\)|copy ?\d*))*\.[ct]sv$/i.test(nameOf(path));

/** Such as excluded.csv or exclusions.xlsx. An old copy may be named so too, so it is only told of. */
export const isMisnamedExclusions = (path: string): boolean =>
  /^exclu(?:sion|ded)/i.test(nameOf(path)) && !isExclusionsFile(path) && !isVideo(path);

export const exclusionsTable = (exclusions: ListedExclusion[]): string =>
  csvText(
    ["task", "episode", "stream", "split", "reason", ...(exclusions.every(({ logged }) => logged) ? [] : ["lost"])],
    exclusions.map((exclusion) => ({ ...exclusion, lost: exclusion.logged ? "no" : "yes" })),
  );

/** The episodes that exclusions name. A lost one has no log, and is not among them. */
export function excludedAmong(episodes: Keyed, exclusions: EpisodeKey[]): number[] {
  const [ids, keys] = [new Set(exclusions.map(({ episode }) => episode)), new Set(exclusions.map(keyText))];
  return episodes.id.flatMap((id, e) => (ids.has(id) && keys.has(keyText(keyOf(episodes, e))) ? [e] : []));
}
