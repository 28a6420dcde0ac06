// What `timertrap open` and the page agree on.

import type { Problem } from "./refusal";

/** Where a run is served, under the server's secret: as one zip, or as a list of files that is asked for again and again. */
export const zipRoute = (name: string): string => `local/${name}.zip`;
export const watchRoute = (name: string): string => `watch/${name}`;

/** Files that keep changing have no digest. This and their folder's name stand in for one. */
export const WATCHED = "watched:";

const SERVED = /^http:\/\/(?:127\.0\.0\.1|localhost):\d+\/[\da-f-]{36}\/(local|watch)\/([^/]+)$/;

/** Whether these are the reader's own files as they are on disk, which no link can have promised anything about. */
export const isServed = (url: string | null): boolean => SERVED.test(url ?? "");

/** The run's name, if the address is one to watch. */
export function watchedName(url: string): string | null {
  const [, how, name] = SERVED.exec(url) ?? [];
  return how === "watch" ? name : null;
}

export interface ListedFile {
  path: string;
  size: number;
  /** When it was last written, in milliseconds since 1970. */
  modified: number;
  url: string;
}

/** `now` is by the clock that dates the files, which the browser's need not agree with. */
export type Listing = { files: ListedFile[]; now: number } | { problems: Problem[] };
