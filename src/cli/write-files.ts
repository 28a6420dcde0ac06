import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Problem, Refusal } from "../formats/refusal";

/** With the status that a shell gives a command which they end. */
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** A file's name may take 255 bytes, and a character up to four. */
const LONGEST_STEM = 50;

export function requireFree(paths: Iterable<string>, force: boolean): void {
  const problems = [...paths].filter(existsSync).flatMap((file): Problem[] => {
    if (!statSync(file).isFile())
      return [{ file, message: "It exists, and is no file.", remedy: "Choose another name." }];
    return force ? [] : [{ file, message: "It already exists.", remedy: "Choose another name, or give --force." }];
  });
  if (problems.length > 0) throw new Refusal(problems);
}

/** Each file takes its name only once all are written, so a failure leaves no half file and loses no old one. */
export function writeFiles(files: Map<string, string | Uint8Array>, force: boolean): void {
  requireFree(files.keys(), force);
  // A listener cannot run before this function returns, so these leave no draft behind.
  for (const [signal, status] of Object.entries(SIGNALS)) process.once(signal, () => process.exit(status));
  const drafts = new Map<string, string>();
  const folders: string[] = [];
  let file = "";
  try {
    for (const [path, content] of files) {
      file = path;
      const target = existsSync(path) ? realpathSync(path) : path;
      const made = mkdirSync(dirname(target), { recursive: true });
      if (made) folders.push(made);
      // What no program can catch, such as a power cut, leaves one. So it is in plain sight, and says what it is.
      const name = `${basename(target).slice(0, LONGEST_STEM)}.${process.pid}-${drafts.size}.unfinished`;
      const draft = join(dirname(target), name);
      drafts.set(draft, target);
      writeFileSync(draft, content);
    }
  } catch (error) {
    for (const path of [...drafts.keys(), ...folders].filter(existsSync)) rmSync(path, { recursive: true });
    const message = `It could not be written (${(error as Error).message.split(",")[0]}).`;
    throw new Refusal({ file, message, remedy: "Check the folder, its permissions and the free space." });
  }
  for (const [draft, target] of drafts) renameSync(draft, target);
}
