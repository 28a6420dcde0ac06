import { nameOf } from "../formats/file-kinds";
import { type Problem, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { listedPath } from "../run/files/listed-path";
import { checkManifest, readJsonFile, withProtocol } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../run/manifest";
import { mappingChanges, monitorChanges } from "./changes";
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
  if (conflicts.length > 0) throw new Refusal(conflicts);
  const openedAt = Date.parse(moment(now)) < Date.parse(lockedAt) ? now.toISOString() : moment(now);
  return { ...manifest, protocolDigest: digestOf(json), openedAt };
}

/** Loads the files, and gives their problems, or null if they open. */
export type Trial = (files: SourceFile[]) => Promise<Problem[] | null>;

export function requireNoTestEpisodes(problems: Problem[] | null): void {
  if (problems === null) {
    const message = "The run already holds test episodes, so its rules can no longer be fixed before they are seen.";
    throw new Refusal({ message, remedy: "Start a run in a new folder, then run the suite." });
  }
  if (problems.some(({ code }) => code === "no-test-episode")) return;
  const message = "The run's logs cannot be read, so they may hold test episodes.";
  throw new Refusal([{ message, remedy: "Correct what follows, then start the run." }, ...problems]);
}

/** The new run.json for a folder that holds a locked protocol and, so far, no test episode. Paths are inside it. */
export async function startFiles(files: SourceFile[], trial: Trial, now: Date): Promise<Manifest> {
  const [manifestFile, protocolFile] = [MANIFEST_FILE, PROTOCOL_FILE].map((name) =>
    files.find(({ path }) => path === name),
  );
  if (!protocolFile) {
    throw new Refusal({
      message: `The run has no ${PROTOCOL_FILE}.`,
      remedy: "Lock one, and put it in the run's folder.",
    });
  }
  const manifest: Manifest = manifestFile ? checkManifest(await readJsonFile(manifestFile)) : { format: RUN_FORMAT };
  const protocol = await readJsonFile(protocolFile);
  const started = startRun(manifest, protocol, now);
  const logs = files.filter((file) => file !== manifestFile && file !== protocolFile);
  // `files` and `sensors` may name logs that are yet to be written, and `files` and `ignore` must hide none.
  const written = new Set(logs.map(({ path }) => path));
  const sensors = withProtocol(manifest, protocol).sensors?.filter((entry) => {
    const path = listedPath(typeof entry === "string" ? entry : entry.file);
    return written.has(path) || written.has(nameOf(path));
  });
  const unlisted = {
    path: MANIFEST_FILE,
    blob: new Blob([JSON.stringify({ ...manifest, files: undefined, ignore: undefined, sensors })]),
  };
  if (logs.length > 0) requireNoTestEpisodes(await trial([unlisted, protocolFile, ...logs]));
  return started;
}
