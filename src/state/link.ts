import { groupBy } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import { settingsToText } from "../metrics/settings-text";
import type { Manifest } from "../run/manifest";
import type { StudyChanges } from "../worker/studies";
import { type Place, selectionToText } from "./place";

const LINK_VERSION = 1;

export type Pair = [key: string, text: string];

/** What a link says of its run. A local run has no URL, and only its digest tells it from another. */
export interface LinkedRun {
  url: string | null;
  digest: string | null;
  mapping: Manifest | undefined;
  /** Where the files are a study: what was changed in the page, and the id of the run that is shown. */
  study?: StudyChanges;
  member?: string;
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

/** Runs that share an answer are listed under one copy of it. */
function changesToText({ labels, answers }: StudyChanges): Pair[] {
  const byAnswer = groupBy(Object.keys(answers), (id) => JSON.stringify(answers[id]));
  const listed = [...byAnswer.values()].map((runs) => ({ runs, mapping: answers[runs[0]] }));
  return [
    ...(labels ? [["labels", JSON.stringify(labels)] as Pair] : []),
    ...(listed.length > 0 ? [["answers", JSON.stringify(listed)] as Pair] : []),
  ];
}

/** The digest comes last, so that cutting the link off anywhere is noticed. */
export function writeLink(run: LinkedRun | null, { view, monitor, selection, settings }: Place): string {
  if (view === "start") return "";
  const pairs: Pair[] = [["v", `${LINK_VERSION}`]];
  if (run?.url) pairs.push(["run", run.url]);
  if (run?.member !== undefined) pairs.push(["in-run", run.member]);
  pairs.push(["view", view]);
  if (!run) return encode(pairs);
  if (!run.study || run.member !== undefined) pairs.push(["monitor", monitor]);
  const last = run.study ? changesToText(run.study) : [];
  if (run.mapping) last.push(["mapping", JSON.stringify(run.mapping)]);
  if (run.digest) last.push(["digest", run.digest]);
  return encode([...pairs, ...selectionToText(selection), ...settingsToText(settings), ...last]);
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

/** What it holds is checked when the files are read. */
function parsed<T>(name: string, text: string | null, read = (json: unknown) => json as T): T | undefined {
  try {
    return text === null ? undefined : read(JSON.parse(text));
  } catch {
    throw damaged(`its ${name} is cut off or is not JSON`);
  }
}

function changesFromText(labels: string | null, answers: string | null): StudyChanges | undefined {
  if (labels === null && answers === null) return undefined;
  const byRun = (json: unknown): StudyChanges["answers"] =>
    Object.fromEntries(
      (json as { runs: string[]; mapping: Manifest }[]).flatMap(({ runs, mapping }) => runs.map((id) => [id, mapping])),
    );
  return { labels: parsed("list of labels", labels), answers: parsed("list of answers", answers, byRun) ?? {} };
}

/** What the page had open when it wrote the link, which holds even if the files could be taken for the other. */
export function kindOfLink({ versioned, mapping, study, member, parts }: Link): "run" | "study" | undefined {
  const has = (name: string): boolean => versioned && parts.some(([key]) => key === name);
  if (study || member !== undefined) return "study";
  if (mapping || has("monitor")) return "run";
  return has("window") ? "study" : undefined;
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
    mapping: parsed("mapping", mapping),
    study: changesFromText(take("labels"), take("answers")),
    member: take("in-run") ?? undefined,
    versioned: version !== null,
    parts: [...pairs],
  };
}
