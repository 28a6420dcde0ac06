import { type Problem, Refusal } from "../formats/refusal";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE } from "../run/manifest";
import { mappingChanges, monitorChanges } from "./changes";
import { strayThresholds } from "./computable";
import { digestOf } from "./digest";
import { moment } from "./lock";
import { mappingOf } from "./mapping";
import { readProtocol } from "./schema";

/** The run.json that cites a locked protocol, with the moment at which its test suite is opened. */
export function startRun(manifest: Manifest, json: unknown, now: Date): Manifest {
  const protocol = readProtocol(json);
  const { lockedAt } = protocol;
  const refuse = (file: string, message: string, remedy: string): Refusal => new Refusal({ file, message, remedy });
  if (lockedAt === undefined) throw refuse(PROTOCOL_FILE, "It is not locked.", "Lock it first.");
  if (manifest.openedAt !== undefined) {
    const message = `The run was already started, at ${manifest.openedAt}.`;
    throw refuse(MANIFEST_FILE, message, "Run the suite, or start a new run in another folder.");
  }
  if (Date.parse(lockedAt) > now.getTime()) {
    const message = `It was locked at ${lockedAt}, which is later than this machine's time, ${moment(now)}.`;
    throw refuse(PROTOCOL_FILE, message, "Correct the clock, or start the run later.");
  }
  // Refuse conflicts now, while they can be corrected. After the suite has run they would be a mismatch.
  const filled = { ...mappingOf(protocol), ...manifest };
  const conflicts = [...mappingChanges(protocol, filled), ...monitorChanges(protocol, filled)].map(
    ({ what, locked, now }): Problem => ({
      file: MANIFEST_FILE,
      message: `Here ${what} is ${now}; in the protocol it is ${locked}.`,
      remedy: "Make run.json agree with the protocol.",
    }),
  );
  const defined = protocol.monitors && [...protocol.monitors, ...(manifest.monitors ?? [])];
  conflicts.push(...strayThresholds(protocol, defined));
  if (conflicts.length > 0) throw new Refusal(conflicts);
  const openedAt = Date.parse(moment(now)) < Date.parse(lockedAt) ? now.toISOString() : moment(now);
  return { ...manifest, protocolDigest: digestOf(json), openedAt };
}
