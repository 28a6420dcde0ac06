import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { SourceFile } from "../formats/source-file";

const SLICE = 4 * 2 ** 20;

async function hashOf(blob: Blob): Promise<string> {
  const hash = sha256.create();
  for (let at = 0; at < blob.size; at += SLICE) {
    hash.update(new Uint8Array(await blob.slice(at, at + SLICE).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

/** The SHA-256 of the lines that `sha256sum` prints for the files, sorted. It lets a link notice a changed run. */
export async function filesDigest(files: SourceFile[]): Promise<string> {
  const lines: string[] = [];
  for (const { path, blob } of files) lines.push(`${await hashOf(blob)}  ${path}\n`);
  return `sha256:${bytesToHex(sha256(utf8ToBytes(lines.sort().join(""))))}`;
}
