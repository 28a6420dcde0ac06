/** A multiple of three, so that pieces join without padding, and few enough for one call's arguments. */
const PIECE = 3 * 2 ** 12;

/** For short inputs only. */
export const base64 = (bytes: Uint8Array): string => btoa(Reflect.apply(String.fromCharCode, null, bytes));

/** The bytes as base64 between two texts, in UTF-8. A large run is never held as a string. */
export function base64Between(before: string, bytes: Uint8Array, after: string): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const [head, tail] = [encoder.encode(before), encoder.encode(after)];
  const whole = new Uint8Array(head.length + 4 * Math.ceil(bytes.length / 3) + tail.length);
  whole.set(head);
  for (let at = 0; at < bytes.length; at += PIECE) {
    encoder.encodeInto(base64(bytes.subarray(at, at + PIECE)), whole.subarray(head.length + (at / 3) * 4));
  }
  whole.set(tail, whole.length - tail.length);
  return whole;
}
