import type { SourceFile } from "../../formats/source-file";
import { readJsonFile } from "./manifests";

/** Whatever the order of its keys, one of these comes before its first list. A log is thus seldom read whole. */
const HEAD_BYTES = 1024;
const OWN_HEAD = /^\W*\{(?:"[^"]*"|[^["])*?"(?:monitor"\s*:\s*\{|(?:times|values|fingerprints)"\s*:)/;

const hasSteps = (steps: unknown): boolean => ["times", "values"].every((key) => Array.isArray(Object(steps)[key]));

/** By its content, whatever its name. One that was cut short or mistyped must be refused as that, and not as a log. */
export async function holdsThreshold(file: SourceFile): Promise<boolean> {
  const head = await file.blob.slice(0, HEAD_BYTES).text();
  if (!OWN_HEAD.test(head)) return false;
  const json = await readJsonFile(file).catch(() => null);
  if (json === null) return /^\W*\{\s*"format"\s*:/.test(head);
  const { format, monitor, all, tasks } = Object(json);
  const signs = [format !== undefined, monitor !== undefined, [all, ...Object.values(tasks ?? {})].some(hasSteps)];
  return signs.filter(Boolean).length > 1;
}
