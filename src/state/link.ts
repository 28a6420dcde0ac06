import { quote, Refusal } from "../formats/refusal";
import { settingsToText } from "../metrics/settings-text";
import type { Manifest } from "../run/manifest";
import { type Place, selectionToText } from "./place";

const LINK_VERSION = 1;

export type Pair = [key: string, text: string];

/** What a link says of its run. A local run has no URL, and only its digest tells it from another. */
export interface LinkedRun {
  url: string | null;
  digest: string | null;
  mapping: Manifest | undefined;
}

export interface Link extends LinkedRun {
  /** Whether the page wrote it. A bare `#run=URL` is written by hand, and promises nothing about the files. */
  versioned: boolean;
  /** Whether it was reached by Back or Forward. */
  visited?: boolean;
  /** The other parts. They are checked once the run is open. */
  parts: Pair[];
}

/** Leaves alone the signs that a fragment may hold, so that URLs and settings stay readable. */
function encode(pairs: Pair[]): string {
  return `${new URLSearchParams(pairs)}`.replaceAll("+", "%20").replace(/%(2C|2F|3A|3D|40)/g, decodeURIComponent);
}

/** The digest comes last, so that cutting the link off anywhere is noticed. */
export function writeLink(run: LinkedRun | null, { view, monitor, selection, settings }: Place): string {
  if (view === "start") return "";
  const pairs: Pair[] = [["v", `${LINK_VERSION}`]];
  if (run?.url) pairs.push(["run", run.url]);
  pairs.push(["view", view]);
  if (!run) return encode(pairs);
  const last: Pair[] = [];
  if (run.mapping) last.push(["mapping", JSON.stringify(run.mapping)]);
  if (run.digest) last.push(["digest", run.digest]);
  return encode([...pairs, ["monitor", monitor], ...selectionToText(selection), ...settingsToText(settings), ...last]);
}

function damaged(message: string): Refusal {
  return new Refusal({ message: `The link is damaged: ${message}.`, remedy: "Ask for it again, and copy all of it." });
}

function checkVersion(version: string): void {
  if (version === `${LINK_VERSION}`) return;
  if (!/^[1-9]\d*$/.test(version)) throw damaged(`its version is ${quote(version)}`);
  const message = `The link is of version ${quote(version)}, and this timertrap reads up to version ${LINK_VERSION}.`;
  throw new Refusal({ message, remedy: "Open it with a newer timertrap." });
}

function parseMapping(text: string): Manifest {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged("its mapping is cut off or is not JSON");
  }
}

/** Takes the fragment without its "#". Refuses a link that does not even say which run to read, and how. */
export function readLink(fragment: string): Link {
  // A pasted URL with a query of its own: its "&" and "%" are not ours.
  if (/^run=[^&]*\?/.test(fragment)) {
    return { url: fragment.slice("run=".length), digest: null, mapping: undefined, versioned: false, parts: [] };
  }
  const pairs = new URLSearchParams(fragment.replaceAll("+", "%2B"));
  const take = (key: string): string | null => {
    const texts = pairs.getAll(key);
    if (texts.length > 1) throw damaged(`it has more than one ${quote(key)}`);
    pairs.delete(key);
    return texts[0] ?? null;
  };
  const version = take("v");
  if (version !== null) checkVersion(version);
  const [url, digest, mapping] = [take("run"), take("digest"), take("mapping")];
  if (url === "") throw damaged("it names no run");
  return {
    url,
    digest,
    mapping: mapping === null ? undefined : parseMapping(mapping),
    versioned: version !== null,
    parts: [...pairs],
  };
}
