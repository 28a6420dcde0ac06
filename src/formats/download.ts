import { checkLimit } from "./limits";
import { Refusal } from "./refusal";
import { impostorIn } from "./unreadable";

const STALL_SECONDS = 30;

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** The pages on which GitHub and Hugging Face show a file become the file's own address. */
export function rawUrl(url: string): string {
  return url
    .replace(
      /^https:\/\/(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]*).*/,
      "https://raw.githubusercontent.com/$1/$2",
    )
    .replace(/^(https:\/\/huggingface\.co\/(?:datasets\/)?[^/]+\/[^/]+)\/blob\//, "$1/resolve/");
}

/** The path by which a downloaded file is known. */
export const pathOfUrl = (url: string): string => url.replace(/[?#].*/s, "");

/** Hosts say that a file is not there with a 404, a 403 or their front page. */
export class Absent extends Refusal {}

function refuseStatus(file: string, status: number): never {
  if (status === 404 || status === 410) {
    throw new Absent({ file, message: `It was not found (${status}).`, remedy: "Check the address." });
  }
  const message = `The server answered ${status}.`;
  if (status !== 401 && status !== 403) throw new Refusal({ file, message, remedy: "Try again later." });
  throw new Absent({ file, message, remedy: "It is private or missing: download it and open the file." });
}

/** `onBytes` is told of each part as it arrives. */
export async function download(url: string, onBytes: (bytes: number) => void = () => {}): Promise<Blob> {
  const file = rawUrl(url);
  const stall = new AbortController();
  let watch: ReturnType<typeof setTimeout> | undefined;
  const keepWaiting = (): void => {
    clearTimeout(watch);
    watch = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
  };
  let response: Response | undefined;
  try {
    keepWaiting();
    // A cached copy could hide that the run has changed.
    response = await fetch(file, { signal: stall.signal, cache: "no-cache", referrerPolicy: "no-referrer" });
    if (!response.ok) refuseStatus(file, response.status);
    const reader = response.body?.getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      keepWaiting();
      const impostor = size === 0 && impostorIn(next.value);
      if (impostor) throw new Absent({ file, ...impostor });
      size += next.value.length;
      checkLimit("bytes", size, file);
      parts.push(next.value);
      onBytes(next.value.length);
    }
    return new Blob(parts);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const remedy = "Try again, or download it and open the file.";
    if (stall.signal.aborted) {
      throw new Refusal({ file, message: `The download stalled: nothing came for ${STALL_SECONDS} seconds.`, remedy });
    }
    if (response) throw new Refusal({ file, message: "The download broke off.", remedy });
    // A browser does not tell a script which of the two it was.
    const message = "It could not be fetched: the network is down, or its host blocks other sites (CORS).";
    throw new Refusal({ file, message, remedy });
  } finally {
    clearTimeout(watch);
    stall.abort();
  }
}
