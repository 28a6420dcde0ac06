import { type DataType, type Field, Type } from "@uwdata/flechette";
import { decodeIPC } from "@uwdata/flechette/src/decode/decode-ipc.js";

export type ArrowData = ReturnType<typeof decodeIPC>;
export type RecordBatch = NonNullable<ArrowData["records"]>[number];
export type DictionaryBatch = NonNullable<ArrowData["dictionaries"]>[number];

export const isArrowFile = (bytes: Uint8Array): boolean => new TextDecoder().decode(bytes.subarray(0, 6)) === "ARROW1";

/** Reading metadata takes a few looks at each of its bytes; one that points into itself would take no end of them. */
const LOOKS_PER_BYTE = 16;

/**
 * An Arrow file's or stream's schema and the layout of its batches. Flechette trusts the lengths in them, and one
 * damaged byte would have it fill the heap, so it gets a view that throws where a plain array gives undefined.
 */
export function decodeMetadata(bytes: Uint8Array): ArrowData {
  const isFile = isArrowFile(bytes);
  const footerBytes = isFile ? new DataView(bytes.buffer, bytes.byteOffset).getInt32(bytes.length - 10, true) + 10 : 0;
  let looks = Math.min(LOOKS_PER_BYTE * bytes.length, 2 ** 26);
  const checked = (whole: Uint8Array, messagesEnd: number): Uint8Array =>
    new Proxy(whole, {
      get(target, key) {
        // Only messages are looked into. Any other part is a string, which TextDecoder takes only as it is.
        if (key === "subarray") {
          return (from: number, to: number) =>
            from < messagesEnd ? checked(target.subarray(from, to), 0) : target.subarray(from, to);
        }
        const value = Reflect.get(target, key);
        // A stream may end with no marker, which is found by looking just past it.
        const isEnd = target === bytes && !isFile && Number(key.toString()) < bytes.length + 4;
        if ((value === undefined && !isEnd) || looks-- < 0) throw new Error("its metadata points outside the file");
        return value;
      },
    });
  return decodeIPC(checked(bytes, bytes.length - footerBytes));
}

/** By Arrow's time unit. */
export const TICKS_PER_SECOND = [1n, 10n ** 3n, 10n ** 6n, 10n ** 9n];

export const childrenOf = (type: DataType): Field[] => ("children" in type ? type.children : []);

function leafTypes({ type }: Field): DataType[] {
  const children = childrenOf(type);
  return children.length > 0 ? children.flatMap(leafTypes) : [type.typeId === Type.Dictionary ? type.dictionary : type];
}

/**
 * Parquet has no type for a duration, so pandas and polars write a count and keep its unit in an Arrow schema, in
 * base 64. This gives each leaf column's unit, or null if it is no duration.
 */
export function durationUnits(encoded: string): (number | null)[] {
  const { schema } = decodeMetadata(Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0)));
  return (schema?.fields ?? []).flatMap(leafTypes).map((type) => (type.typeId === Type.Duration ? type.unit : null));
}
