import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { nameOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { isVideo } from "../formats/video-files";
import { readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, PROTOCOL_FILE } from "../run/manifest";

/** RFC 8785: the same text for the same JSON, however it was spaced or its keys ordered. */
export function canonicalJson(json: unknown): string {
  try {
    return canonicalize(json) as string;
  } catch (error) {
    const message = `It has no canonical form: ${(error as Error).message}.`;
    throw new Refusal({ file: PROTOCOL_FILE, message, remedy: "Use finite numbers and valid Unicode." });
  }
}

export function digestOf(json: unknown): string {
  return `sha256:${bytesToHex(sha256(utf8ToBytes(canonicalJson(json))))}`;
}

const SLICE = 4 * 2 ** 20;

async function hashOf(blob: Blob): Promise<string> {
  const hash = sha256.create();
  for (let at = 0; at < blob.size; at += SLICE) {
    hash.update(new Uint8Array(await blob.slice(at, at + SLICE).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

/** A run.json that says where videos are counts as it would be saved without that, so that adding them breaks no link. */
async function withoutVideos({ path, blob }: SourceFile): Promise<Blob> {
  if (nameOf(path) !== MANIFEST_FILE) return blob;
  const { videos, ...rest } = Object(await readJsonFile({ path, blob }).catch(() => null));
  return videos === undefined ? blob : new Blob([`${JSON.stringify(rest, null, 2)}\n`]);
}

/** The SHA-256 of the lines that `sha256sum` prints for the files, sorted. It lets a link notice a changed run. */
export async function filesDigest(files: SourceFile[]): Promise<string> {
  const lines: string[] = [];
  for (const file of files.filter(({ path }) => !isVideo(path))) {
    lines.push(`${await hashOf(await withoutVideos(file))}  ${file.path}\n`);
  }
  return `sha256:${bytesToHex(sha256(utf8ToBytes(lines.sort().join(""))))}`;
}
