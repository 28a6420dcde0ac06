import { listSome } from "../basics/arrays";
import { quote } from "../formats/refusal";
import { type Episodes, TEST } from "../run/episodes";
import type { Manifest } from "../run/manifest";
import type { Run } from "../run/run";
import { mappingChanges, monitorChanges } from "./changes";
import { digestOf } from "./digest";
import { momentSchema, type Protocol } from "./schema";

const some = (names: string[]): string => listSome(names, 5);

/** Whether the protocol, parsed from `json`, is the one that is cited, and was locked in time. */
export function* citationMismatches(
  json: unknown,
  { lockedAt }: Protocol,
  { protocolDigest, openedAt }: Pick<Manifest, "protocolDigest" | "openedAt">,
): Iterable<string> {
  const digest = digestOf(json);
  if (digest !== protocolDigest) {
    yield `protocol.json is not the one that the run cites: its digest is ${digest}, not ${protocolDigest}.`;
  }
  if (lockedAt === undefined) yield "The protocol was never locked: it has no lockedAt.";
  if (openedAt === undefined) yield "run.json has no openedAt, so nothing says that the suite was run after the lock.";
  else if (!momentSchema.safeParse(openedAt, { jitless: true }).success) {
    yield `openedAt is ${quote(openedAt)}, which is no time with a zone, such as 2026-11-02T09:00:00Z.`;
  } else if (lockedAt !== undefined && Date.parse(lockedAt) > Date.parse(openedAt)) {
    yield `The suite was opened at ${openedAt}, before the protocol was locked at ${lockedAt}.`;
  }
}

function testCounts(episodes: Episodes, group: Int32Array, names: string[]): Map<string, number> {
  const counts = new Int32Array(names.length);
  for (let e = 0; e < episodes.count; e++) if (episodes.split[e] === TEST) counts[group[e]]++;
  return new Map(names.map((name, i) => [name, counts[i]] as const).filter(([, count]) => count > 0));
}

function* unplanned(noun: string, planned: string[] | undefined, found: Map<string, number>): Iterable<string> {
  if (!planned) return;
  const plan = new Set(planned);
  const missing = [...plan].filter((name) => !found.has(name)).map(quote);
  const extra = [...found.keys()].filter((name) => !plan.has(name)).map(quote);
  if (missing.length > 0) yield `Planned ${noun} have no test episode: ${some(missing)}.`;
  if (extra.length > 0) yield `The run has ${noun} that were not planned: ${some(extra)}.`;
}

function* departures({ tasks, streams, episodesPerTask }: Protocol, episodes: Episodes): Iterable<string> {
  const byTask = testCounts(episodes, episodes.task, episodes.taskNames);
  yield* unplanned("tasks", tasks, byTask);
  yield* unplanned("streams", streams, testCounts(episodes, episodes.stream, episodes.streamNames));
  if (episodesPerTask === undefined) return;
  const off = [...byTask].filter(([, count]) => count !== episodesPerTask);
  const listed = some(off.map(([task, count]) => `${quote(task)} has ${count}`));
  if (off.length > 0) yield `Each task was to have ${episodesPerTask} test episodes, but ${listed}.`;
}

export function leftOutOf(run: Run): string[] {
  return [...run.leftOut, ...(run.savedManifest.exported?.leftOut ?? [])];
}

/** Every way in which a run's files break the protocol that they cite, as sentences. */
export function* mismatchesOf(run: Run, protocol: Protocol | null): Iterable<string> {
  const { savedManifest: saved } = run;
  if (!protocol) {
    yield "The run cites a protocol, but has no protocol.json.";
    return;
  }
  yield* citationMismatches(run.protocol, protocol, saved);
  const savedChanges = mappingChanges(protocol, saved);
  // An unsaved mapping changes the tasks and counts, so they cannot be held against the plan.
  const edited = savedChanges.length === 0 && mappingChanges(protocol, run.manifest).length > 0;
  if (!edited) yield* departures(protocol, run.episodes);
  const leftOut = leftOutOf(run).map(quote);
  if (leftOut.length > 0) yield `"files" in run.json leaves out data files of the folder: ${some(leftOut)}.`;
  for (const { what, locked, now } of [...savedChanges, ...monitorChanges(protocol, saved)]) {
    yield `In run.json, ${what} is ${now}; in the protocol it is ${locked}.`;
  }
}
