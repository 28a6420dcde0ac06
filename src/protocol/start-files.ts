import { nameOf } from "../formats/file-kinds";
import { type Problem, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { listedPath } from "../run/files/listed-path";
import { checkManifest, readJsonFile, withProtocol } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../run/manifest";
import { startRun } from "./start";

/** Loads the files, and gives their problems, or null if they open. */
export type Trial = (files: SourceFile[]) => Promise<Problem[] | null>;

function requireNoTestEpisodes(problems: Problem[] | null): void {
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
  // `files` and `sensors` may name logs that are yet to be written, and `files` must not hide those that are there.
  const written = new Set(logs.map(({ path }) => path));
  const sensors = withProtocol(manifest, protocol).sensors?.filter((entry) => {
    const path = listedPath(typeof entry === "string" ? entry : entry.file);
    return written.has(path) || written.has(nameOf(path));
  });
  const unlisted = {
    path: MANIFEST_FILE,
    blob: new Blob([JSON.stringify({ ...manifest, files: undefined, sensors })]),
  };
  if (logs.length > 0) requireNoTestEpisodes(await trial([unlisted, protocolFile, ...logs]));
  return started;
}
