import type { SourceFile } from "../../formats/source-file";
import { readJsonFile } from "./manifests";

/** Keys may have been sorted, which puts a band's steps or the fingerprints first. */
const HEAD_BYTES = 512;
const OWN_HEAD = /^\W*\{[^[]*"(?:monitor"\s*:\s*\{|(?:times|fingerprints)"\s*:)/;

/** By its content, whatever its name. */
export async function holdsThreshold(file: SourceFile): Promise<boolean> {
  const head = await file.blob.slice(0, HEAD_BYTES).text();
  if (!OWN_HEAD.test(head)) return false;
  const json = await readJsonFile(file).catch(() => null);
  // One that was cut short or mistyped must be refused as that, and not as a log.
  if (json === null) return /^\W*\{\s*"format"\s*:/.test(head);
  return Object.hasOwn(json as object, "format") && Object.hasOwn(json as object, "monitor");
}
