import {
  type ColumnChunk,
  type ColumnMetaData,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  type RowGroup,
  type SchemaElement,
} from "hyparquet";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getSchemaPath } from "hyparquet/src/schema.js";
import { sum } from "../basics/arrays";
import type { Batch, BatchBuilder } from "./batch";
import { type Bytes, joinBytes } from "./bytes";
import {
  addCells,
  columnsOf,
  type FieldPart,
  finishWith,
  inSeconds,
  nameOfLeaf,
  type Omission,
  omissionOf,
  omittedOf,
  siblingsOf,
  startBatch,
} from "./columnar";
import { compressorsFor } from "./compression";
import type { Content } from "./content";
import type { Decoder, Part, Task } from "./decoder";
import { BYTES_PER_CELL, cellsOfTyped, refuseExpansion } from "./expansion";
import { checkLimit } from "./limits";
import {
  byteRange,
  fieldsOf,
  holdsDates,
  type ParquetLeaf,
  prunedSchema,
  retypedAsSeconds,
  unpackedSize,
} from "./parquet-layout";
import { pagesOf } from "./parquet-pages";
import { modesFor, type Plan, PlanProbe } from "./plan";
import { RecordWriter } from "./records";

/** One top-level column in some row groups. */
interface Slice extends FieldPart {
  /** Of a file that has only this column, and only the leaves that are kept. */
  schema: SchemaElement[];
  /** One for each piece: a plain column's row groups, or a nested one's leaves. */
  chunks: { rows: number; metadata: ColumnMetaData }[];
  columns: string[];
  omitted: [name: string, why: Omission][];
  holdsDates: boolean;
}

const parsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: inSeconds(10n ** 3n),
  timestampFromMicroseconds: inSeconds(10n ** 6n),
  timestampFromNanoseconds: inSeconds(10n ** 9n),
  dateFromDays: (days: number) => days * 86_400,
};

const rowsIn = (groups: RowGroup[]): number => sum(groups, (group) => Number(group.num_rows));

const hasDictionary = ({ meta_data }: ColumnChunk): boolean => Boolean(meta_data?.dictionary_page_offset);

/** A column that packs no better than this has another value in most rows, so it would be given up anyway. */
function isVaried({ element, chunks, storedBytes }: ParquetLeaf, rows: number): boolean {
  const isPacked = chunks.every((chunk) => chunk.meta_data?.codec !== "UNCOMPRESSED" || hasDictionary(chunk));
  return isPacked && storedBytes > 2 ** 16 + rows * (element.type === "BYTE_ARRAY" ? 10 : 2.5);
}

async function* cut(content: Content, plan: Plan): AsyncGenerator<Part<Slice>> {
  const file = await content.randomAccess();
  const slice = async (from: number, to = file.size): Promise<ArrayBuffer> => (await file.slice(from, to)).buffer;
  const metadata = await parquetMetadataAsync({ byteLength: file.size, slice });
  const rows = rowsIn(metadata.row_groups);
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
    const [name] = own[0].path;
    const kept = own.filter((leaf) => !omissions.get(leaf));
    const elements = new Set(kept.map(({ element }) => element));
    const schema = prunedSchema(tree, (element) => (elements.has(element) ? (retyped.get(element) ?? element) : null));
    return {
      name,
      kept,
      siblings: siblingsOf(leaves, name),
      columns: columnsOf(kept),
      schema: [{ ...metadata.schema[0], num_children: 1 }, ...schema],
      omitted: omittedOf(own, omissions),
      holdsDates: holdsDates(tree.element),
    };
  });

  // The footer may lie, so pages are counted again below. Where it does not, the file is refused before any work.
  const stated = columns.flatMap(({ kept }) => kept.flatMap((leaf) => leaf.chunks));
  if (sum(stated, ({ meta_data }) => cellsOfTyped(Number(meta_data?.num_values))) > content.meter.left)
    refuseExpansion();

  await file.expect(stated.length);

  // Plain columns are read whole, so that nothing has to be joined. Nested ones are slow, and share out their row groups.
  const filled = [...metadata.row_groups.keys()].filter((g) => metadata.row_groups[g].num_rows > 0);
  const arePlain = columns.every(({ name, kept }) => siblings[name] === 0 || kept.length === 0);
  for (const [batch, groups] of (arePlain || filled.length === 0 ? [filled] : filled.map((g) => [g])).entries()) {
    const sizes = groups.map((g) => Number(metadata.row_groups[g].num_rows));
    for (const { kept, ...column } of columns) {
      const stored = kept.flatMap((leaf) => groups.map((g) => leaf.chunks[g]));
      const pieces = await file.slices(stored.map(byteRange));
      const chunks = stored.map(({ meta_data }, c) => ({
        rows: sizes[c % sizes.length],
        metadata: meta_data as ColumnMetaData,
      }));
      let cost = 0;
      for (const [c, piece] of pieces.entries()) {
        const unpacked = unpackedSize(piece);
        const values = Math.max(unpacked.values, chunks[c].rows);
        checkLimit("rows", unpacked.values / 2);
        checkLimit("rowBytes", unpacked.bytes);
        content.meter.spend(cellsOfTyped(values), unpacked.bytes);
        cost += piece.length + 4 * values;
      }
      const textRoom = content.meter.left * BYTES_PER_CELL;
      const { assumptions } = probe;
      const detail = { ...column, rows: sum(sizes, Number), chunks, header, repeated, assumptions, textRoom };
      yield { batch, pieces, cost, detail };
    }
  }
}

function readPlain(
  batch: BatchBuilder,
  { name, schema, chunks }: Slice,
  pieces: Bytes[],
  compressors: Compressors,
): void {
  const [, element] = schema;
  const schemaPath = getSchemaPath(schema, [element.name]);
  let row = 0;
  for (const [c, { rows, metadata }] of chunks.entries()) {
    const { type, codec, path_in_schema: pathInSchema } = metadata;
    if (pathInSchema.join() !== element.name || type !== element.type)
      throw new Error("a column is not as its schema says");
    const end = row + rows;
    for (const cells of pagesOf(pieces[c], { type, codec, pathInSchema, element, schemaPath, parsers, compressors })) {
      row += addCells(batch, name, row, cells);
      if (row >= end) break;
    }
    if (row !== end) throw new Error("a column has another number of values than the file has rows");
  }
}

/** hyparquet puts the leaves together, from a file that holds only their pieces, end to end. */
async function readNested(
  writer: RecordWriter,
  { name, rows, schema, chunks }: Slice,
  pieces: Bytes[],
  compressors: Compressors,
): Promise<void> {
  let length = 0;
  const columns = chunks.map(({ metadata }, c): ColumnChunk => {
    const offset = BigInt(length);
    length += pieces[c].length;
    return {
      file_offset: offset,
      meta_data: { ...metadata, dictionary_page_offset: undefined, data_page_offset: offset },
    };
  });
  const { buffer } = joinBytes(pieces);
  const group = { columns, num_rows: BigInt(rows), total_byte_size: BigInt(length) };
  const metadata: FileMetaData = {
    version: 1,
    schema,
    num_rows: group.num_rows,
    row_groups: [group],
    metadata_length: 0,
  };
  const decoded: { columnData: ArrayLike<unknown>; rowStart: number }[] = [];
  const slice = (from: number, to = length): ArrayBuffer => (to - from === length ? buffer : buffer.slice(from, to));
  await parquetRead({
    file: { byteLength: length, slice },
    metadata,
    compressors,
    parsers,
    onChunk: (chunk) => decoded.push(chunk),
  });
  for (const { columnData, rowStart } of decoded) {
    if (rowStart + columnData.length > rows) throw new Error("a column has more values than the file has rows");
    for (let i = 0; i < columnData.length; i++) writer.addField(rowStart + i, name, columnData[i]);
  }
}

async function read({ pieces, detail: slice, plan }: Task<Slice>): Promise<Batch> {
  const { name, siblings } = slice;
  const batch = startBatch(plan, slice);
  const writer = new RecordWriter(batch, siblings);
  for (const column of slice.columns) batch.column(column).holdsDates = siblings[name] === 0 && slice.holdsDates;
  const compressors = await compressorsFor(slice.chunks.map(({ metadata }) => metadata.codec));
  if (pieces.length > 0 && siblings[name] === 0) readPlain(batch, slice, pieces, compressors);
  else if (pieces.length > 0) await readNested(writer, slice, pieces, compressors);
  return finishWith(slice.omitted, batch, slice.repeated);
}

export const parquet: Decoder<Slice> = { cut, read };
