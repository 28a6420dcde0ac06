import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { Refusal } from "../formats/refusal";
import { PROTOCOL_FILE } from "../run/manifest";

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
