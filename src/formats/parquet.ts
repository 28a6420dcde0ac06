import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import { type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema, type RowGroup } from "hyparquet";
import { checkLimit } from "./limits";
import { type Piece, PieceBuilder, PREVIEW_ROWS } from "./piece";
import { isTime, type Plan, plannedUse } from "./plan";
import { RecordWriter } from "./records";
import { Refusal } from "./refusal";

/** One column of one row group, with its bytes: the unit that is read on a core of its own. */
export interface ParquetSlice {
  metadata: FileMetaData;
  column: string;
  header: string[];
  offset: number;
  bytes: Uint8Array<ArrayBuffer>;
}

const CODECS = ["UNCOMPRESSED", "SNAPPY", "ZSTD", "GZIP"];
/** An unused column is worth decoding for hints only if it is small, or packs so well that it must be repetitive. */
const isCheap = (bytes: number, rows: number): boolean => bytes < 2 ** 16 + rows / 2;

function byteRange({ columns }: RowGroup, name: string): [number, number] {
  const ranges = columns.flatMap(({ meta_data: chunk }) => {
    if (chunk?.path_in_schema[0] !== name) return [];
    if (!CODECS.includes(chunk.codec))
      throw new Refusal({
        message: `It is compressed with ${chunk.codec ?? "an unknown method"}.`,
        remedy: "Save it with snappy, zstd or gzip.",
      });
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    return [start, start + Number(chunk.total_compressed_size)];
  });
  return [Math.min(...ranges), Math.max(...ranges)];
}

export interface ParquetLayout {
  header: string[];
  /** Per row group, a way to load each column that is worth reading. */
  groups: { rows: number; slices: (() => Promise<ParquetSlice>)[] }[];
}

export async function parquetLayout(blob: Blob, plan: Plan): Promise<ParquetLayout> {
  // A small file is fetched once rather than once per column.
  const whole = blob.size < 2 ** 20 ? await blob.arrayBuffer() : null;
  const slice = async (start: number, end?: number): Promise<ArrayBuffer> =>
    whole ? whole.slice(start, end) : blob.slice(start, end).arrayBuffer();
  const metadata = await parquetMetadataAsync({ byteLength: blob.size, slice });
  checkLimit("rows", Number(metadata.num_rows));
  const fields = parquetSchema(metadata).children;
  checkLimit("columns", fields.length);
  const header = fields.map(({ element }) => element.name);
  const flat = fields.filter(({ children }) => children.length === 0).map(({ element }) => element.name);
  const timeUses = flat.map((name) => plannedUse(plan, name)).filter(isTime);
  const sizeOf = (name: string): number =>
    metadata.row_groups.map((group) => byteRange(group, name)).reduce((sum, [start, end]) => sum + end - start, 0);
  const wanted = fields.filter(({ element: { name, converted_type } }) => {
    if (converted_type === "LIST" && timeUses.includes("time")) return false;
    const spare = flat.includes(name) && !plannedUse(plan, name) && plan.otherwise === "spare" && timeUses.length > 0;
    return !spare || isCheap(sizeOf(name), Number(metadata.num_rows));
  });
  const groups = metadata.row_groups.map((group) => ({
    rows: Number(group.num_rows),
    slices: wanted.map(({ element: { name: column } }) => async (): Promise<ParquetSlice> => {
      const [offset, end] = byteRange(group, column);
      const own = { ...metadata, key_value_metadata: [], num_rows: group.num_rows, row_groups: [group] };
      return { metadata: own, column, header, offset, bytes: new Uint8Array(await slice(offset, end)) };
    }),
  }));
  return { header, groups };
}

const seconds = (perSecond: bigint) => (count: bigint) =>
  Number(count / perSecond) + Number(count % perSecond) / Number(perSecond);

export async function readParquet(
  { metadata, column, header, offset, bytes }: ParquetSlice,
  plan: Plan,
): Promise<Piece> {
  const rows = Number(metadata.num_rows);
  const piece = new PieceBuilder(plan, header);
  piece.capacity = rows;
  piece.addRow(0, rows);
  const writer = new RecordWriter(piece);
  const { element, children } = parquetSchema(metadata).children[header.indexOf(column)];
  const siblings = Object.fromEntries(header.map((name) => [name, null]));
  const chunks: { columnData: ArrayLike<unknown>; rowStart: number }[] = [];
  await parquetRead({
    file: {
      byteLength: offset + bytes.length,
      slice: (from, to) => bytes.buffer.slice(from - offset, to && to - offset),
    },
    metadata,
    columns: [column],
    compressors: { ZSTD: (input, size) => decompress(input, new Uint8Array(size)), GZIP: (input) => gunzipSync(input) },
    parsers: {
      timestampFromMilliseconds: seconds(10n ** 3n),
      timestampFromMicroseconds: seconds(10n ** 6n),
      timestampFromNanoseconds: seconds(10n ** 9n),
      dateFromDays: (days) => days * 86_400,
    },
    onChunk: (chunk) => chunks.push(chunk),
  });
  for (const { columnData, rowStart } of chunks) {
    if (children.length > 0) {
      for (let i = 0; i < columnData.length; i++) writer.addField(rowStart + i, column, columnData[i], siblings);
      continue;
    }
    piece.column(column).addAll(rowStart, columnData);
    for (let i = 0; i < Math.min(PREVIEW_ROWS, columnData.length); i++) piece.show(column, rowStart + i, columnData[i]);
  }
  const read = piece.finish(rows);
  const stamps =
    element.logical_type?.type === "TIMESTAMP" || element.type === "INT96" ? read.columns.get(column) : null;
  if (stamps) stamps.tally = { ...stamps.tally, numbers: 0, dates: stamps.tally.numbers };
  return read;
}
