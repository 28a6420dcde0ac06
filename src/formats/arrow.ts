import { type Batch as ArrowBatch, CompressionType, type DataType, type Field, Type } from "@uwdata/flechette";
import { setCompressionCodec } from "@uwdata/flechette/src/compression.js";
import { createTable } from "@uwdata/flechette/src/decode/table-from-ipc.js";
import { countBelow, sum } from "../basics/arrays";
import { type CellAt, plainCellAt, plainCells, type Spend, TEXTS } from "./arrow-cells";
import { byField, dictionaryIdsOf, fieldAsText, fieldOfText, located, unpackedSize } from "./arrow-layout";
import {
  type ArrowData,
  childrenOf,
  type DictionaryBatch,
  decodeMetadata,
  isArrowFile,
  type RecordBatch,
} from "./arrow-metadata";
import { type Batch, distinctNames } from "./batch";
import type { Bytes } from "./bytes";
import { spendText } from "./column-builder";
import {
  addCells,
  columnsOf,
  type FieldPart,
  finishWith,
  type Leaf,
  omissionOf,
  omittedOf,
  siblingsOf,
  startBatch,
} from "./columnar";
import { zstdUnpacker } from "./compression";
import type { Content } from "./content";
import type { Decoder, Part, Task } from "./decoder";
import { BYTES_PER_CELL, cellsOfTyped } from "./expansion";
import { checkLimit } from "./limits";
import { unpackLz4Frame } from "./lz4";
import { RecordWriter } from "./records";
import { Refusal } from "./refusal";

/** One top-level column, as if it were a file of its own. The pieces are the bodies of its records, then of its dictionaries. */
interface Slice extends FieldPart {
  records: RecordBatch[];
  dictionaries: DictionaryBatch[];
  field: string;
  version: number | undefined;
  dictsBeforeRecord: number[] | undefined;
}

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

/** A column's size is checked before it is unpacked. */
async function* cut(content: Content): AsyncGenerator<Part<Slice>> {
  if (new TextDecoder().decode(await content.head(4)) === "FEA1") {
    throw new Refusal({
      message: "It is in version 1 of Feather.",
      remedy: "Save it again with a present pandas, pyarrow or polars.",
    });
  }
  const file = await content.randomAccess();
  const bytes = await file.whole();
  const { schema, dictionaries, records, dictsBeforeRecord } = decodeMetadata(bytes);
  if (!schema || !records || !dictionaries) throw new Error("it has no schema");
  const { fields, version } = schema;
  const rows = sum(records, ({ length }) => length ?? 0);
  checkLimit("columns", fields.length);
  checkLimit("rows", rows);
  const { names, repeated } = distinctNames(fields.map(({ name }) => name));
  const leaves = fields.flatMap((field, c) => leavesOf(nodeOf(field, [], [names[c]])));
  const header = columnsOf(leaves);
  const split = records.map((record) => byField(record, fields, version));
  let unpacked = 0;
  for (const [c, field] of fields.entries()) {
    const ids = dictionaryIdsOf(field);
    const own = [...dictionaries.keys()].filter((d) => ids.includes(dictionaries[d].id));
    const stored = [
      ...split.map((record) => record[c]),
      ...own.map((d) => ({ ...dictionaries[d].data, body: dictionaries[d].body })),
    ].map(located);
    const ranges = stored.map(({ range }) => range);
    const batches = stored.map(({ batch }) => batch);
    // Copying a column for another thread takes as long as reading it here, unless it must be unpacked.
    const isPacked = batches.some(({ compression }) => compression);
    const pieces = isPacked ? await file.slices(ranges) : ranges.map((range) => bytes.subarray(...range));
    let cost = 0;
    for (const [b, batch] of batches.entries()) {
      const size = unpackedSize(batch, pieces[b]);
      content.meter.spend(
        sum(batch.nodes, ({ length }) => cellsOfTyped(Math.abs(length))),
        size,
      );
      cost += size;
    }
    unpacked += cost;
    checkLimit("bytes", unpacked);
    const detail = {
      name: names[c],
      rows,
      header,
      siblings: siblingsOf(leaves, names[c]),
      repeated,
      textRoom: content.meter.left * BYTES_PER_CELL,
      field: fieldAsText(field),
      version,
      records: batches.slice(0, records.length),
      dictionaries: own.map((d, i) => ({ ...dictionaries[d], data: batches[records.length + i], body: undefined })),
      // In a file, unlike a stream, a dictionary holds wherever it stands, and polars writes it last.
      dictsBeforeRecord: isArrowFile(bytes) ? undefined : dictsBeforeRecord?.map((count) => countBelow(own, count)),
    };
    yield { batch: 0, pieces, cost: isPacked ? cost : 0, detail };
  }
}

/** The cells of one record batch, without the leaves that are omitted. */
function cellsOf(node: Node, b: number, isKept: (node: Node) => boolean, spend: Spend): CellAt {
  const batch = node.batches[b];
  const { type } = node;
  const children = node.children
    .filter(isKept)
    .map((child) => ({ name: child.name, at: cellsOf(child, b, isKept, spend) }));
  if (node.children.length === 0) return plainCellAt(batch, spend);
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

const onlyRead = (): never => {
  throw new Error("Arrow is only read.");
};

setCompressionCodec(CompressionType.LZ4_FRAME, { decode: unpackLz4Frame, encode: onlyRead });

async function decode(
  { name, version, records, dictionaries, dictsBeforeRecord, ...slice }: Slice,
  pieces: Bytes[],
): Promise<Node> {
  if (
    [...records, ...dictionaries.map(({ data }) => data)].some(
      ({ compression }) => compression?.codec === CompressionType.ZSTD,
    )
  )
    setCompressionCodec(CompressionType.ZSTD, { decode: await zstdUnpacker(), encode: onlyRead });
  const field = fieldOfText(slice.field);
  const data = {
    schema: { version, fields: [field] },
    records: records.map((record, b) => ({ ...record, body: pieces[b] })),
    dictionaries: dictionaries.map((dictionary, d) => ({ ...dictionary, body: pieces[records.length + d] })),
    dictsBeforeRecord,
  };
  const table = createTable(data as ArrowData, { useBigInt: true, useBigIntTimestamp: true });
  return nodeOf(field, [...table.getChildAt(0).data], [name]);
}

async function read({ pieces, detail: slice, plan }: Task<Slice>): Promise<Batch> {
  const { name, rows, siblings } = slice;
  const field = await decode(slice, pieces);
  const leaves = leavesOf(field);
  const batch = startBatch(plan, slice);
  const omissions = new Map(leaves.map((leaf) => [leaf, omissionOf(leaf, rows, siblings, batch.probe)]));
  const isKept = (node: Node): boolean => leavesOf(node).some((leaf) => !omissions.get(leaf));
  const spend: Spend = (characters) => spendText(batch.rules, characters);
  const writer = new RecordWriter(batch, siblings);
  for (const column of columnsOf(leaves.filter(isKept)))
    batch.column(column).holdsDates = field.type.typeId === Type.Timestamp;
  if (field.values !== rows) throw new Error("its columns differ in length");
  let first = 0;
  for (const [b, part] of isKept(field) ? field.batches.entries() : []) {
    if (field.children.length === 0) addCells(batch, name, first, plainCells(part, spend));
    else {
      const at = cellsOf(field, b, isKept, spend);
      for (let i = 0; i < part.length; i++) writer.addField(first + i, name, at(i));
    }
    first += part.length;
  }
  return finishWith(omittedOf(leaves, omissions), batch, slice.repeated);
}

export const arrow: Decoder<Slice> = { cut, read };
