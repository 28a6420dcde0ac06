import { checkLimit } from "./limits";
import { Refusal } from "./refusal";
import { impostorIn, isLfsPointer, TELLING_BYTES } from "./unreadable";

const STALL_SECONDS = 30;
const GITHUB_RAW = "https://raw.githubusercontent.com/";
/** GitHub's own /raw/ address leads here for a file in Git LFS, by a redirect that other sites may not follow. */
const GITHUB_LFS = "https://media.githubusercontent.com/media/";

/** A cached copy could hide that the run has changed. */
const REQUEST: RequestInit = { cache: "no-cache", referrerPolicy: "no-referrer" };

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** The pages on which GitHub and Hugging Face show a file become the file's own address. */
export function rawUrl(url: string): string {
  return url
    .replace(/^https:\/\/(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]*).*/, `${GITHUB_RAW}$1/$2`)
    .replace(/^(https:\/\/huggingface\.co\/(?:datasets\/)?[^/]+\/[^/]+)\/blob\//, "$1/resolve/");
}

/** The path by which a downloaded file is known. */
export const pathOfUrl = (url: string): string => url.replace(/[?#].*/s, "");

export const besideUrl = (url: string, path: string): string =>
  new URL(path.split("/").map(encodeURIComponent).join("/"), url).href;

/** Hosts say that a file is not there with a 404, a 403 or their front page. */
export class Absent extends Refusal {}

/** No answer could be read. A browser does not tell a script whether there was none, or one without CORS headers. */
export class Unanswered extends Refusal {}

function refuseStatus(file: string, status: number): never {
  if (status === 404 || status === 410) {
    throw new Absent({ file, message: `It was not found (${status}).`, remedy: "Check the address." });
  }
  const message = `The server answered ${status}.`;
  if (status !== 401 && status !== 403) throw new Refusal({ file, message, remedy: "Try again later." });
  throw new Absent({ file, message, remedy: "It is private or missing: download it and open the file." });
}

export interface Download {
  blob: Blob;
  /** Where redirects led. */
  url: string;
}

async function fetchBytes(file: string, onBytes: (bytes: number) => void): Promise<Download> {
  const stall = new AbortController();
  let watch: ReturnType<typeof setTimeout> | undefined;
  const keepWaiting = (): void => {
    clearTimeout(watch);
    watch = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
  };
  let response: Response | undefined;
  try {
    keepWaiting();
    response = await fetch(file, { ...REQUEST, signal: stall.signal });
    if (!response.ok) refuseStatus(file, response.status);
    const reader = response.body?.getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      keepWaiting();
      size += next.value.length;
      checkLimit("bytes", size, file);
      parts.push(next.value);
      onBytes(next.value.length);
    }
    return { blob: new Blob(parts), url: response.url || file };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const remedy = "Try again, or download it and open the file.";
    if (stall.signal.aborted) {
      throw new Refusal({ file, message: `The download stalled: nothing came for ${STALL_SECONDS} seconds.`, remedy });
    }
    if (response) throw new Refusal({ file, message: "The download broke off.", remedy });
    const message = "It could not be fetched: the network is down, or its host blocks other sites (CORS).";
    throw new Unanswered({ file, message, remedy });
  } finally {
    clearTimeout(watch);
    stall.abort();
  }
}

/** `onBytes` is told of each part as it arrives. */
export async function fetchFile(address: string, onBytes: (bytes: number) => void = () => {}): Promise<Download> {
  const file = rawUrl(address);
  const { blob, url } = await fetchBytes(file, onBytes);
  const head = new Uint8Array(await blob.slice(0, TELLING_BYTES).arrayBuffer());
  const impostor = impostorIn(head);
  if (!impostor) return { blob, url };
  if (!isLfsPointer(head)) throw new Absent({ file, ...impostor });
  if (!url.startsWith(GITHUB_RAW)) throw new Refusal({ file, ...impostor });
  const stored = await fetchBytes(url.replace(GITHUB_RAW, GITHUB_LFS), onBytes).catch((error) => {
    // The pointer shows that the file exists, so it is never taken for absent.
    throw error instanceof Refusal ? new Refusal(error.problems) : error;
  });
  return { blob: stored.blob, url };
}

export const download = async (address: string): Promise<Blob> => (await fetchFile(address)).blob;

/** Whether the host answers at all. Only a browser hides an answer from the page; elsewhere this is false. */
export const answersUnseen = (url: string): Promise<boolean> =>
  fetch(url, { ...REQUEST, method: "HEAD", mode: "no-cors", signal: AbortSignal.timeout(STALL_SECONDS * 1000) }).then(
    ({ type }) => type === "opaque",
    () => false,
  );
