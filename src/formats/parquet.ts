import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import { type ColumnChunk, type Compressors, type FileMetaData, parquetMetadataAsync, parquetRead } from "hyparquet";
import { type Batch, BatchBuilder, PREVIEW_ROWS } from "./batch";
import {
  columnsOf,
  finishWith,
  inSeconds,
  nameOfLeaf,
  type Omission,
  omissionOf,
  omittedOf,
  siblingsOf,
} from "./columnar";
import { type Bytes, type Content, joinBytes } from "./content";
import type { Decoder, Part, Task } from "./decoder";
import { BYTES_PER_CELL, cellsOfTyped, refuseExpansion } from "./expansion";
import { checkLimit } from "./limits";
import {
  asTimestamp,
  byteRange,
  fieldsOf,
  isInteger,
  type ParquetLeaf,
  prunedSchema,
  retypedAsSeconds,
  unpackedSize,
} from "./parquet-layout";
import { type Assumptions, modesFor, type Plan, PlanProbe } from "./plan";
import { type JsonObject, RecordWriter } from "./records";

/** One column of one row group, described as if it were a file of its own. */
interface Slice {
  metadata: FileMetaData;
  name: string;
  header: string[];
  siblings: JsonObject;
  repeated: string[];
  /** Where the bytes of each of its leaves start: in the file, and in the part. */
  starts: Map<number, number>;
  columns: string[];
  omitted: [name: string, why: Omission][];
  assumptions: Assumptions;
  holdsDates: boolean;
  /** They pass for timestamps, whose parser sees each value of a dictionary once. Else every row would make a bigint. */
  holdsIntegers: boolean;
  textRoom: number;
}

export const compressors: Compressors = {
  ZSTD: (input, size) => decompress(input, new Uint8Array(size)),
  GZIP: (input, size) => gunzipSync(input, { out: new Uint8Array(size) }),
};

const hasDictionary = ({ meta_data }: ColumnChunk): boolean => Boolean(meta_data?.dictionary_page_offset);

/** A column that packs no better than this has another value in most rows, so it would be given up anyway. */
function isVaried({ element, chunks, storedBytes }: ParquetLeaf, rows: number): boolean {
  const isPacked = chunks.every((chunk) => chunk.meta_data?.codec !== "UNCOMPRESSED" || hasDictionary(chunk));
  return isPacked && storedBytes > 2 ** 16 + rows * (element.type === "BYTE_ARRAY" ? 10 : 2.5);
}

async function* cut(content: Content, plan: Plan): AsyncGenerator<Part<Slice>> {
  const file = await content.randomAccess();
  const slice = async (from: number, to?: number): Promise<ArrayBuffer> => (await file.slice(from, to)).buffer;
  const metadata = await parquetMetadataAsync({ byteLength: file.size, slice });
  const rows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  checkLimit("rows", rows);
  const { fields, repeated } = fieldsOf(metadata);
  const leaves = fields.flatMap((field) => field.leaves);
  const siblings = siblingsOf(leaves);
  const header = columnsOf(leaves);
  const probe = new PlanProbe(plan);
  const modeOf = modesFor(plan, header);
  const isSpare = (leaf: ParquetLeaf): boolean =>
    leaf.listDepth === 0 && modeOf(nameOfLeaf(leaf)) === "spare" && isVaried(leaf, rows);
  const omissions = new Map(
    leaves.map((leaf) => [leaf, omissionOf(leaf, rows, siblings, probe) ?? (isSpare(leaf) ? "spare" : null)]),
  );
  const retyped = retypedAsSeconds(metadata, leaves);
  const columns = fields.map(({ tree, leaves: own }) => {
    const kept = own.filter((leaf) => !omissions.get(leaf));
    const holdsIntegers = isInteger(tree.element) && !retyped.has(tree.element) && own[0].chunks.some(hasDictionary);
    if (holdsIntegers) retyped.set(tree.element, asTimestamp(tree.element, "MILLIS"));
    const elements = new Set(kept.map(({ element }) => element));
    const schema = prunedSchema(tree, (element) => (elements.has(element) ? (retyped.get(element) ?? element) : null));
    const omitted = omittedOf(own, omissions);
    const { logical_type, converted_type, type } = tree.element;
    const holdsDates =
      logical_type?.type === "TIMESTAMP" || type === "INT96" || Boolean(converted_type?.startsWith("TIMESTAMP"));
    return {
      name: own[0].path[0],
      kept,
      columns: columnsOf(kept),
      schema: [{ ...metadata.schema[0], num_children: 1 }, ...schema],
      omitted,
      holdsDates,
      holdsIntegers,
    };
  });

  // The footer may lie, so pages are counted again below. Where it does not, the file is refused before any work.
  const stated = columns.flatMap(({ kept }) => kept.flatMap((leaf) => leaf.chunks));
  if (stated.reduce((sum, { meta_data }) => sum + cellsOfTyped(Number(meta_data?.num_values)), 0) > content.meter.left)
    refuseExpansion();

  // A file with no rows still has its columns.
  const groups =
    metadata.row_groups.length > 0 ? metadata.row_groups : [{ columns: [], num_rows: 0n, total_byte_size: 0n }];
  for (const [batch, group] of groups.entries()) {
    for (const { kept, schema, ...column } of columns) {
      const chunks = group.num_rows > 0 ? kept.map((leaf) => leaf.chunks[batch]) : [];
      const starts = new Map<number, number>();
      const parts: Bytes[] = [];
      let length = 0;
      let values = 0;
      for (const [from, to] of chunks.map(byteRange)) {
        const part = await file.slice(from, to);
        const unpacked = unpackedSize(part);
        values += Math.max(unpacked.values, Number(group.num_rows));
        checkLimit("rows", unpacked.values / 2);
        checkLimit("rowBytes", unpacked.bytes);
        content.meter.spend(cellsOfTyped(Math.max(unpacked.values, Number(group.num_rows))), unpacked.bytes);
        starts.set(from, length);
        parts.push(part);
        length += part.length;
      }
      const own = {
        ...metadata,
        schema,
        key_value_metadata: [],
        num_rows: group.num_rows,
        row_groups: [{ ...group, columns: chunks }],
      };
      const textRoom = content.meter.left * BYTES_PER_CELL;
      const detail = {
        ...column,
        metadata: own,
        header,
        siblings,
        repeated,
        starts,
        assumptions: probe.assumptions,
        textRoom,
      };
      yield { batch, bytes: joinBytes(parts, length), cost: length + 4 * values, detail };
    }
  }
}

/** An id that no double can hold stays a bigint. */
function asNumber(integer: bigint): number | bigint {
  const number = Number(integer);
  return Number.isSafeInteger(number) ? number : integer;
}

async function decode(
  { metadata, starts, holdsIntegers }: Slice,
  bytes: Bytes,
): Promise<{ columnData: ArrayLike<unknown>; rowStart: number }[]> {
  const chunks: { columnData: ArrayLike<unknown>; rowStart: number }[] = [];
  if (starts.size === 0) return chunks;
  // The part holds its leaves end to end, so that is where the decoder is to look for them.
  const columns = metadata.row_groups[0].columns.map((chunk) => {
    const offset = BigInt(starts.get(byteRange(chunk)[0]) ?? 0);
    return {
      file_offset: offset,
      meta_data: chunk.meta_data && { ...chunk.meta_data, dictionary_page_offset: undefined, data_page_offset: offset },
    };
  });
  await parquetRead({
    file: {
      byteLength: bytes.length,
      slice: (from, to = bytes.length) =>
        to - from === bytes.buffer.byteLength ? bytes.buffer : bytes.buffer.slice(from, to),
    },
    metadata: { ...metadata, row_groups: [{ ...metadata.row_groups[0], columns }] },
    compressors,
    parsers: {
      timestampFromMilliseconds: holdsIntegers ? asNumber : inSeconds(10n ** 3n),
      timestampFromMicroseconds: inSeconds(10n ** 6n),
      timestampFromNanoseconds: inSeconds(10n ** 9n),
      dateFromDays: (days) => days * 86_400,
    },
    onChunk: (chunk) => chunks.push(chunk),
  });
  return chunks;
}

async function read({ bytes, detail: slice, plan }: Task<Slice>): Promise<Batch> {
  const { metadata, name, siblings } = slice;
  const rows = Number(metadata.num_rows);
  const batch = new BatchBuilder(plan, slice.header, slice.assumptions);
  batch.capacity = rows;
  batch.rules.textRoom = slice.textRoom;
  batch.addRow(0, rows);
  const writer = new RecordWriter(batch, siblings);
  for (const column of slice.columns) batch.column(column);
  const isPlain = siblings[name] === 0;
  if (isPlain && slice.omitted.length === 0) batch.column(name).holdsDates = slice.holdsDates;
  for (const { columnData, rowStart } of await decode(slice, bytes)) {
    if (rowStart + columnData.length > rows) throw new Error("a column has more values than the file has rows");
    if (isPlain) {
      batch.column(name).addAll(rowStart, columnData);
      for (let i = 0; i < Math.min(PREVIEW_ROWS, columnData.length); i++) batch.show(name, rowStart + i, columnData[i]);
    } else for (let i = 0; i < columnData.length; i++) writer.addField(rowStart + i, name, columnData[i]);
  }
  return finishWith(slice.omitted, batch, slice.repeated);
}

export const parquet: Decoder<Slice> = { cut, read };
