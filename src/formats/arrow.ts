import { type Batch as ArrowBatch, CompressionType, type DataType, type Field, Type } from "@uwdata/flechette";
import { setCompressionCodec } from "@uwdata/flechette/src/compression.js";
import { decodeIPC } from "@uwdata/flechette/src/decode/decode-ipc.js";
import { createTable } from "@uwdata/flechette/src/decode/table-from-ipc.js";
import { decompress as unzstd } from "fzstd";
import { childrenOf, decodeMetadata, isArrowFile, TICKS_PER_SECOND } from "./arrow-metadata";
import { type Batch, BatchBuilder, distinctNames, PREVIEW_ROWS } from "./batch";
import { spendText } from "./column-builder";
import { columnsOf, finishWith, inSeconds, type Leaf, omissionOf, omittedOf, siblingsOf } from "./columnar";
import type { Bytes, Content } from "./content";
import type { Decoder, Part, Task } from "./decoder";
import { BYTES_PER_CELL, cellsOfTyped } from "./expansion";
import { checkLimit } from "./limits";
import { unpackLz4Frame } from "./lz4";
import { RecordWriter } from "./records";
import { Refusal } from "./refusal";

const onlyRead = (): never => {
  throw new Error("Arrow is only read.");
};

setCompressionCodec(CompressionType.ZSTD, {
  decode: (bytes, size) => unzstd(bytes, new Uint8Array(size)),
  encode: onlyRead,
});
setCompressionCodec(CompressionType.LZ4_FRAME, { decode: unpackLz4Frame, encode: onlyRead });

/** The file is one part: its columns need no parsing, so one core is quick enough. Its size is checked before it is unpacked. */
async function* cut(content: Content): AsyncGenerator<Part<{ textRoom: number }>> {
  const bytes = await (await content.randomAccess()).slice(0);
  if (new TextDecoder().decode(bytes.subarray(0, 4)) === "FEA1") {
    throw new Refusal({
      message: "It is in version 1 of Feather.",
      remedy: "Save it again with a present pandas, pyarrow or polars.",
    });
  }
  const { schema, dictionaries, records } = decodeMetadata(bytes);
  if (!schema || !records || !dictionaries) throw new Error("it has no schema");
  checkLimit("columns", schema.fields.length);
  checkLimit(
    "rows",
    records.reduce((sum, { length }) => sum + (length ?? 0), 0),
  );
  let unpacked = 0;
  for (const { nodes, regions, compression, variadic, body } of [
    ...records,
    ...dictionaries.map(({ data, body }) => ({ ...data, body })),
  ]) {
    if (variadic?.some((count) => count > regions.length)) throw new Error("a column has more buffers than its batch");
    const view = new DataView(bytes.buffer, body?.byteOffset);
    // A packed buffer starts with its unpacked size, or with -1 if it is not packed after all.
    const sizes = regions.map(({ offset, length }) =>
      compression && length > 0 ? Math.max(length, Number(view.getBigInt64(offset, true))) : length,
    );
    const size = sizes.reduce((sum, one) => sum + one, 0);
    content.meter.spend(
      nodes.reduce((sum, { length }) => sum + cellsOfTyped(Math.abs(length)), 0),
      size,
    );
    unpacked += size;
  }
  checkLimit("bytes", unpacked);
  yield { batch: 0, bytes, cost: unpacked, detail: { textRoom: content.meter.left * BYTES_PER_CELL } };
}

const TEXTS: number[] = [Type.Utf8, Type.LargeUtf8, Type.Utf8View];
const LISTS: number[] = [Type.List, Type.LargeList, Type.FixedSizeList, Type.ListView, Type.LargeListView, Type.Map];

/** A column's values in each record batch, and those of the columns nested in it. */
interface Node extends Leaf {
  type: DataType;
  name: string;
  batches: ArrowBatch<unknown>[];
  children: Node[];
}

function nodeOf(
  { name, type }: Field,
  batches: ArrowBatch<unknown>[],
  path: string[],
  listAt = 0,
  listDepth = 0,
): Node {
  checkLimit("nesting", path.length + listDepth);
  const isList = LISTS.includes(type.typeId);
  const children = (isList || type.typeId === Type.Struct ? childrenOf(type) : []).map((child, c) => {
    const own = batches.map((batch) => batch.children?.[c] as ArrowBatch<unknown>);
    return isList
      ? nodeOf(child, own, path, listAt || path.length, listDepth + 1)
      : nodeOf(child, own, [...path, child.name], listAt, listDepth);
  });
  const buffers = batches.flatMap((batch) =>
    [batch.values ?? [], "data" in batch ? (batch.data as Bytes[]) : []].flat(),
  );
  const bytes = buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0);
  return {
    name,
    type,
    batches,
    children,
    path,
    listAt,
    listDepth,
    holdsText: TEXTS.includes((type.typeId === Type.Dictionary ? type.dictionary : type).typeId),
    values: batches.reduce((sum, { length }) => sum + length, 0),
    bytes,
  };
}

const leavesOf = (node: Node): Node[] => (node.children.length > 0 ? node.children.flatMap(leavesOf) : [node]);

type CellAt = (index: number) => unknown;

/** Times of any kind and resolution become seconds. Null for values that are right as they are. */
function conversionOf(type: DataType): ((value: never) => unknown) | null {
  if (type.typeId === Type.Dictionary) return conversionOf(type.dictionary);
  if (type.typeId === Type.Date) return (milliseconds: number) => milliseconds / 1000;
  if (type.typeId === Type.Timestamp || type.typeId === Type.Duration || type.typeId === Type.Time)
    return inSeconds(TICKS_PER_SECOND[type.unit]);
  const binaries: number[] = [Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary];
  const decoder = new TextDecoder();
  return binaries.includes(type.typeId) ? (bytes: Bytes) => decoder.decode(bytes) : null;
}

/** The cells of one record batch, without the leaves that are omitted. Cells may share their items, so each is paid for. */
function cellsOf(node: Node, b: number, isKept: (node: Node) => boolean, spend: (characters: number) => void): CellAt {
  const batch = node.batches[b];
  const { type } = node;
  const children = node.children
    .filter(isKept)
    .map((child) => ({ name: child.name, at: cellsOf(child, b, isKept, spend) }));
  if (node.children.length === 0) {
    const convert = conversionOf(type);
    return (index) => {
      const value = batch.at(index);
      const cell = convert && value !== null ? convert(value as never) : value;
      if (typeof cell === "string" && type.typeId !== Type.Dictionary) spend(cell.length);
      return cell;
    };
  }
  const isNull = (index: number): boolean => batch.nullCount > 0 && !batch.isValid(index);
  if (type.typeId === Type.Struct)
    return (index) => (isNull(index) ? null : Object.fromEntries(children.map(({ name, at }) => [name, at(index)])));
  const { offsets, sizes } = batch;
  const startOf = (index: number): number =>
    type.typeId === Type.FixedSizeList ? index * type.stride : Number(offsets?.[index]);
  return (index) => {
    if (isNull(index)) return null;
    const start = startOf(index);
    const length = Math.max(0, sizes ? Number(sizes[index]) : startOf(index + 1) - start);
    spend(length * BYTES_PER_CELL);
    const items = Array.from({ length }, (_, i) => children[0].at(start + i));
    return type.typeId === Type.Map ? Object.fromEntries(items.map((entry) => Object.values(entry as object))) : items;
  };
}

function read({ bytes, detail, plan }: Task<{ textRoom: number }>): Batch {
  const data = decodeIPC(bytes);
  // In a file, unlike a stream, a dictionary holds wherever it stands, and polars writes it last.
  if (isArrowFile(bytes)) data.dictsBeforeRecord = undefined;
  const table = createTable(data, { useBigInt: true, useBigIntTimestamp: true });
  const rows = table.numRows;
  const { names, repeated } = distinctNames(table.names as string[]);
  const fields = table.schema.fields.map((field, c) => nodeOf(field, [...table.getChildAt(c).data], [names[c]]));
  const leaves = fields.flatMap(leavesOf);
  const batch = new BatchBuilder(plan, columnsOf(leaves));
  batch.capacity = rows;
  batch.rules.textRoom = detail.textRoom;
  batch.addRow(0, rows);
  const siblings = siblingsOf(leaves);
  const omissions = new Map(leaves.map((leaf) => [leaf, omissionOf(leaf, rows, siblings, batch.probe)]));
  const isKept = (node: Node): boolean => leavesOf(node).some((leaf) => !omissions.get(leaf));
  const writer = new RecordWriter(batch, siblings);
  for (const name of columnsOf(leaves.filter(isKept))) batch.column(name);
  for (const field of fields.filter(isKept)) {
    const {
      type,
      batches,
      values,
      path: [name],
    } = field;
    if (values !== rows) throw new Error("its columns differ in length");
    const column = field.children.length === 0 ? batch.column(name) : null;
    if (column) column.holdsDates = type.typeId === Type.Timestamp;
    let first = 0;
    for (const [b, part] of batches.entries()) {
      const at = cellsOf(field, b, isKept, (characters) => spendText(batch.rules, characters));
      const isDirect =
        part.nullCount === 0 && (type.typeId === Type.Int || (type.typeId === Type.Float && type.precision > 0));
      if (column && isDirect) column.addAll(first, part.slice(0, part.length));
      else if (column) for (let i = 0; i < part.length; i++) column.add(first + i, at(i));
      else for (let i = 0; i < part.length; i++) writer.addField(first + i, name, at(i));
      for (let i = 0; column && i < part.length && first + i < PREVIEW_ROWS; i++) batch.show(name, first + i, at(i));
      first += part.length;
    }
  }
  return finishWith(omittedOf(leaves, omissions), batch, repeated);
}

export const arrow: Decoder<{ textRoom: number }> = { cut, read };
