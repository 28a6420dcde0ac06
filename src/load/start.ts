import { nameOf } from "../formats/file-kinds";
import { type Problem, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { startRun } from "../protocol/start";
import { CALIBRATION, TEST } from "../run/episodes";
import { withExcluded } from "../run/excluded";
import { listedPath } from "../run/files/listed-path";
import { checkManifest, readJsonFile, withProtocol } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../run/manifest";
import { loadRun } from "./load";

const HOLDS_TESTS: Problem = {
  message: "The run already holds test episodes, so its rules can no longer be fixed before they are seen.",
  remedy: "Start a run in a new folder, then run the suite.",
};

/** Takes the problems of loading a run, or null if it opened. */
export function requireNoTestEpisodes(problems: Problem[] | null): void {
  if (problems === null) throw new Refusal(HOLDS_TESTS);
  if (problems.some(({ code }) => code === "no-test-episode")) return;
  const message = "The run's logs cannot be read, so they may hold test episodes.";
  throw new Refusal([{ message, remedy: "Correct what follows, then start the run." }, ...problems]);
}

/** How many calibration episodes the logs hold. They must hold no test episode. */
async function calibrationIn(files: SourceFile[]): Promise<number> {
  try {
    // An open question of the audit can wait for the whole run.
    const { split } = withExcluded(await loadRun(files, { calibrating: true, published: true })).episodes;
    if (!split.includes(TEST)) return split.filter((own) => own === CALIBRATION).length;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    requireNoTestEpisodes(error.problems);
    return 0;
  }
  throw new Refusal(HOLDS_TESTS);
}

/** The new run.json for a folder that holds a locked protocol and, so far, no test episode. Paths are inside it. */
export async function startFiles(files: SourceFile[], now: Date): Promise<Manifest> {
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
  const calibrationEpisodes = logs.length > 0 ? await calibrationIn([unlisted, protocolFile, ...logs]) : 0;
  return calibrationEpisodes > 0 ? { ...started, calibrationEpisodes } : started;
}
