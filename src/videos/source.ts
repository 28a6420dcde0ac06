import { Absent, besideUrl, download, isUrl, pathOfUrl, rawUrl } from "../formats/download";
import { nameOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import { impostorIn, isLfsPointer, refusalOf } from "../formats/unreadable";
import { endingOf, LONGEST_STAND_IN, targetOf, videoKey } from "../formats/video-files";
import type { Take } from "./footage";

/** A video's bytes, or an address that answers range requests. */
export type Source = Blob | string;

export const REQUEST: RequestInit = { referrerPolicy: "no-referrer" };

const inShell = (path: string): string =>
  /^\w[\w./-]*$/.test(path) ? path : `'${path.replace(/^-/, "./-").replaceAll("'", "'\\''")}'`;

/** A WebM file of the same name takes the place of any other. Its frames keep their times. */
export function unplayable(file: string, why: string): Refusal {
  const path = isUrl(file) ? nameOf(pathOfUrl(file)) : file;
  const isWebm = endingOf(path) === "webm";
  const target = `${videoKey(path)}${isWebm ? ".new" : ""}.webm`;
  const command = `ffmpeg -i ${inShell(path)} -an -c:v libvpx-vp9 -pix_fmt yuv420p -fps_mode passthrough ${inShell(target)}`;
  return new Refusal({
    file,
    message: `${why}.`,
    remedy: `Unless it is cut off, convert it${isWebm ? ", put the result in its place" : ""} and open the run again:\n${command}`,
  });
}

/** A video up to this size comes with the first request. */
const FIRST_BYTES = 2 ** 18;

const headOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.slice(0, 256).arrayBuffer());

/** Without range requests a browser cannot seek, so from such a host the file has to come whole. */
async function fetchSource(address: string): Promise<Source> {
  const url = rawUrl(address);
  const headers = { Range: `bytes=0-${FIRST_BYTES - 1}` };
  const response = await fetch(url, { ...REQUEST, headers }).catch(() => null);
  if (response?.status === 404) {
    throw new Absent({ file: url, message: "It was not found (404).", remedy: "Put the video there." });
  }
  const blob = response?.ok ? await response.blob().catch(() => null) : null;
  // The download says what is wrong, and follows a pointer to Git LFS.
  if (!blob || impostorIn(await headOf(blob))) return download(url);
  return response?.status === 206 && blob.size === FIRST_BYTES ? url : blob;
}

/** A video's bytes or its address, with nothing fetched. `home` is the address of the run, if it has one. */
export async function placeOf({ path, blob }: Pick<Take, "path" | "blob">, home: string | null): Promise<Source> {
  if (blob) {
    if (blob.size > LONGEST_STAND_IN) return blob;
    const bytes = await blob.arrayBuffer().catch((error) => Promise.reject(refusalOf(error, path)));
    const head = new Uint8Array(bytes);
    if (isLfsPointer(head)) throw refusalOf(new Refusal(impostorIn(head) ?? []), path);
    const target = targetOf(new TextDecoder().decode(bytes));
    return target !== null && isUrl(target) ? target : blob;
  }
  if (isUrl(path)) return rawUrl(path);
  if (home !== null && !/^(?:\/|\w:)/.test(path)) return besideUrl(home, path);
  throw new Absent({
    file: path,
    message: "This video is not among the run's files.",
    remedy:
      home === null
        ? "Open the folder that holds both the logs and the videos, or say where they are under Data."
        : 'List it under "files" in run.json, or give its path there under "videos".',
  });
}

export async function sourceOf(take: Take, home: string | null): Promise<Source> {
  const place = await placeOf(take, home);
  return typeof place === "string" ? fetchSource(place) : place;
}
