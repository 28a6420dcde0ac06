import { sum } from "../basics/arrays";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The result owns its buffer. */
export function joinBytes(parts: Bytes[]): Bytes {
  const length = sum(parts, (part) => part.length);
  if (parts.length === 1 && parts[0].buffer.byteLength === length) return parts[0];
  const joined = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
