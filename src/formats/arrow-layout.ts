import { type DataType, type Field, Type, UnionMode, Version } from "@uwdata/flechette";
import { sum } from "../basics/arrays";
import { childrenOf, type RecordBatch } from "./arrow-metadata";
import type { Range } from "./random-access";

/** A column's type and those in it, in the order in which a batch lists them. */
const typesIn = ({ type }: Field): DataType[] => [type, ...childrenOf(type).flatMap(typesIn)];

export const dictionaryIdsOf = (field: Field): number[] =>
  typesIn(field).flatMap((type) =>
    type.typeId === Type.Dictionary ? [type.id, ...dictionaryIdsOf({ ...field, type: type.dictionary })] : [],
  );

const VIEWS: number[] = [Type.Utf8View, Type.BinaryView];

/** By type, where they are not a validity bitmap and one more. Views have further ones, which each batch counts. */
const BUFFERS = new Map<number, number>([
  ...[Type.Null, Type.RunEndEncoded].map((id) => [id, 0] as const),
  ...[Type.Struct, Type.FixedSizeList].map((id) => [id, 1] as const),
  ...[Type.Utf8, Type.LargeUtf8, Type.Binary, Type.LargeBinary, Type.ListView, Type.LargeListView].map(
    (id) => [id, 3] as const,
  ),
]);

function buffersOf(type: DataType, version: number): number {
  if (type.typeId !== Type.Union) return BUFFERS.get(type.typeId) ?? 2;
  return 1 + Number(version < Version.V5) + Number(type.mode === UnionMode.Dense);
}

/** A record batch as one for each top-level column. */
export function byField(record: RecordBatch, fields: Field[], version: number = Version.V5): RecordBatch[] {
  const [nodes, regions, counts] = [[...record.nodes], [...record.regions], [...(record.variadic ?? [])]];
  return fields.map(typesIn).map((types) => {
    const variadic = counts.splice(0, types.filter(({ typeId }) => VIEWS.includes(typeId)).length);
    const buffers = sum(types, (type) => buffersOf(type, version)) + sum(variadic, Number);
    return { ...record, nodes: nodes.splice(0, types.length), regions: regions.splice(0, buffers), variadic };
  });
}

/** Where in the file a batch's buffers are, and the batch with only that stretch as its body. */
export function located({ body = new Uint8Array(), ...batch }: RecordBatch): { range: Range; batch: RecordBatch } {
  if (batch.variadic?.some((count) => count > batch.regions.length))
    throw new Error("a column has more buffers than its batch");
  const filled = batch.regions.filter(({ length }) => length !== 0);
  if (filled.some(({ offset, length }) => offset < 0 || length < 0 || offset + length > body.length))
    throw new Error("a buffer lies outside its batch");
  const to = filled.reduce((last, { offset, length }) => Math.max(last, offset + length), 0);
  const from = filled.reduce((first, { offset }) => Math.min(first, offset), to);
  const regions = batch.regions.map(({ offset, length }) => ({ offset: length === 0 ? 0 : offset - from, length }));
  return { range: [body.byteOffset + from, body.byteOffset + to], batch: { ...batch, regions } };
}

/** A packed buffer starts with its unpacked size, or with -1 if it is not packed after all. */
export function unpackedSize({ regions, compression }: RecordBatch, body: Uint8Array): number {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  const sizeOf = ({ offset, length }: RecordBatch["regions"][number]): number =>
    compression && length > 0 ? Math.max(length, Number(view.getBigInt64(offset, true))) : length;
  return Math.max(body.length, sum(regions, sizeOf));
}

/** A type names the classes of its arrays, which cannot cross to another thread. */
export const fieldAsText = (field: Field): string =>
  JSON.stringify(field, (_, value) => (typeof value === "function" ? value.name : value));

export const fieldOfText = (text: string): Field =>
  JSON.parse(text, (key, value) => (key === "values" || key === "offsets" ? Reflect.get(globalThis, value) : value));
