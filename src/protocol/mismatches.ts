import { quote } from "../formats/refusal";
import { isInProgress } from "../run/in-progress";
import type { Manifest } from "../run/manifest";
import type { Run } from "../run/run";
import { mappingChanges, monitorChanges } from "./changes";
import { digestOf } from "./digest";
import { someNames } from "./names";
import { departuresOf } from "./progress";
import { momentSchema, type Protocol } from "./schema";

/** The warning of a run whose protocol was edited so that the logs cannot be read under it. */
export const PROTOCOL_SET_ASIDE = "protocol-set-aside";

export const hasProtocolSetAside = ({ notices }: Run): boolean =>
  notices.some(({ code }) => code === PROTOCOL_SET_ASIDE);

/** For a run or a study that cites a protocol, and has none in force. */
export const whyNoProtocol = (citer: "run" | "study", runs: Run[]): string =>
  runs.some(hasProtocolSetAside)
    ? `protocol.json is not the one that the ${citer} cites: it was edited or replaced.`
    : `The ${citer} cites a protocol, but has no protocol.json.`;

/** Whether the protocol, parsed from `json`, is the one that is cited, and was locked in time. */
export function* citationMismatches(
  citer: "run" | "study",
  json: unknown,
  { lockedAt }: Protocol,
  { protocolDigest, openedAt }: Pick<Manifest, "protocolDigest" | "openedAt">,
): Iterable<string> {
  const digest = digestOf(json);
  if (digest !== protocolDigest) {
    yield `protocol.json is not the one that the ${citer} cites: its digest is ${digest}, not ${protocolDigest}.`;
  }
  if (lockedAt === undefined) yield "The protocol was never locked: it has no lockedAt.";
  if (openedAt === undefined)
    yield `${citer}.json has no openedAt, so nothing says that the suite was run after the lock.`;
  else if (!momentSchema.safeParse(openedAt, { jitless: true }).success) {
    yield `openedAt is ${quote(openedAt)}, which is no time with a zone, such as 2026-11-02T09:00:00Z.`;
  } else if (lockedAt !== undefined && Date.parse(lockedAt) > Date.parse(openedAt)) {
    yield `The suite was opened at ${openedAt}, before the protocol was locked at ${lockedAt}.`;
  }
}

export function leftOutOf(run: Run): string[] {
  return [...run.leftOut, ...(run.savedManifest.exported?.leftOut ?? [])];
}

/** Every way in which a run's files break the protocol that they cite, as sentences. */
export function* mismatchesOf(run: Run, protocol: Protocol | null): Iterable<string> {
  const { savedManifest: saved } = run;
  if (!protocol) {
    yield whyNoProtocol("run", [run]);
    return;
  }
  yield* citationMismatches("run", run.protocol, protocol, saved);
  const savedChanges = mappingChanges(protocol, saved);
  // An unsaved mapping changes the tasks and counts, so they cannot be held against the plan.
  const edited = savedChanges.length === 0 && mappingChanges(protocol, run.manifest).length > 0;
  if (!edited) {
    const { shortfalls, excesses } = departuresOf(run, protocol);
    yield* isInProgress(run) ? excesses : [...shortfalls, ...excesses];
  }
  const leftOut = leftOutOf(run);
  if (leftOut.length > 0) yield `"files" in run.json leaves out data files of the folder: ${someNames(leftOut)}.`;
  for (const { what, locked, now } of [...savedChanges, ...monitorChanges(protocol, saved)]) {
    yield `In run.json, ${what} is ${now}; in the protocol it is ${locked}.`;
  }
}
