import type { SourceFile } from "../../formats/source-file";
import { readJsonFile } from "./manifests";

const HEAD_BYTES = 1024;
const SMALL_BYTES = 2 ** 16;

/** Whatever the order of its keys, one of these comes before its first list. A large log is thus seldom read whole. */
const OWN_KEY = /"(?:monitor"\s*:\s*\{|(?:times|values|fingerprints)"\s*:)/;
const OWN_HEAD = new RegExp(`^\\W*\\{(?:"[^"]*"|[^["])*?${OWN_KEY.source}`);

const hasSteps = (steps: unknown): boolean => ["times", "values"].every((key) => Array.isArray(Object(steps)[key]));

/** By its content, whatever its name. One that was cut short or mistyped must be refused as that, and not as a log. */
export async function holdsThreshold(file: SourceFile): Promise<boolean> {
  const head = await file.blob.slice(0, HEAD_BYTES).text();
  if (!(file.blob.size > SMALL_BYTES ? OWN_HEAD : OWN_KEY).test(head)) return false;
  const json = await readJsonFile(file).catch(() => null);
  if (json === null) return OWN_HEAD.test(head) && /^\W*\{\s*"format"\s*:/.test(head);
  const { format, monitor, successes, all, tasks } = Object(json);
  const isStepped = [all, ...Object.values(tasks ?? {})].some(hasSteps);
  return isStepped ? (format ?? monitor ?? successes) !== undefined : format !== undefined && monitor !== undefined;
}
