import { pathOfUrl } from "./download";

/** Of two videos with one name, that of the earlier ending is shown. So a file that was converted to WebM wins. */
export const VIDEO_ENDINGS = ["webm", "mp4", "m4v", "mov", "mkv", "ogv", "avi", "mpg", "mpeg", "wmv", "gif"];

const VIDEO = new RegExp(`\\.(?:${VIDEO_ENDINGS.join("|")})$`, "i");

export const isVideo = (path: string): boolean => VIDEO.test(path.startsWith("http") ? pathOfUrl(path) : path);

export const endingOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1).toLowerCase();

/** Enough to find a file by, whatever it was converted to and wherever its name was written. */
export const videoKey = (path: string): string => path.replace(VIDEO, "").normalize();

const SHORTCUT = "[InternetShortcut]\nURL=";

/** Bytes. Anything larger is neither a shortcut nor what git leaves in place of a file. */
export const LONGEST_STAND_IN = 8192;

/** Stands for a video on a web host, so that it is listed with the run's files and yet not fetched. */
export const shortcutText = (url: string): string => `${SHORTCUT}${url}`;

/** Null for a text that is no shortcut. */
export const targetOf = (text: string): string | null =>
  text.startsWith(SHORTCUT) ? text.slice(SHORTCUT.length) : null;

class Kept {
  readonly size = 0;
  constructor(readonly fetch: () => Promise<Blob>) {}
}

/**
 * Takes the place of a video that another thread keeps, and can only be passed to `handedOver`. Handing over a file, or
 * even making an empty blob, is a call to the browser's main process, and most videos are never opened.
 */
export const keptElsewhere = (fetch: () => Promise<Blob>): Blob => new Kept(fetch) as unknown as Blob;

export const handedOver = async <T>(blob: T): Promise<T | Blob> => (blob instanceof Kept ? blob.fetch() : blob);

/** The files in which a LeRobot data set says where its videos are. */
export const isVideoIndex = (path: string): boolean =>
  /(?:^|\/)meta\/(?:info\.json|episodes\/chunk-\d+\/[^/]+\.parquet)$/.test(path);
