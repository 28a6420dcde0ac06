import { type ColumnChunk, type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { durationUnits } from "./arrow-metadata";
import { distinctNames } from "./batch";
import type { Leaf } from "./columnar";
import { checkLimit } from "./limits";
import type { Range } from "./random-access";
import { Refusal } from "./refusal";

export interface ParquetLeaf extends Leaf {
  element: SchemaElement;
  /** One for each row group. */
  chunks: ColumnChunk[];
  storedBytes: number;
}

export interface ParquetField {
  tree: SchemaTree;
  leaves: ParquetLeaf[];
}

const sizeOf = (
  chunks: ColumnChunk[],
  key: "num_values" | "total_uncompressed_size" | "total_compressed_size",
): number => chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.[key] ?? 0), 0);

/** The top-level columns, each with its leaves, and the names that are repeated among them. */
export function fieldsOf(metadata: FileMetaData): { fields: ParquetField[]; repeated: string[] } {
  const trees = parquetSchema(metadata).children;
  checkLimit("columns", trees.length);
  let next = 0;
  function leavesOf(
    { element, children }: SchemaTree,
    path: string[],
    listAt: number,
    listDepth: number,
    inList: boolean,
  ): ParquetLeaf[] {
    checkLimit("nesting", path.length + listDepth);
    const repeated = element.repetition_type === "REPEATED";
    const at = repeated && listDepth === 0 ? path.length : listAt;
    const depth = listDepth + Number(repeated);
    // A list is wrapped in two levels, whose names are not the user's.
    const wraps = children.length === 1 && (element.converted_type === "LIST" || (inList && repeated));
    if (children.length > 0) {
      return children.flatMap((child) =>
        leavesOf(child, wraps ? path : [...path, child.element.name], at, depth, wraps && !repeated),
      );
    }
    const index = next++;
    const chunks = metadata.row_groups.map(({ columns }) => columns[index]);
    const [values, bytes] = [sizeOf(chunks, "num_values"), sizeOf(chunks, "total_uncompressed_size")];
    return [
      {
        path,
        listAt: at,
        listDepth: depth,
        holdsText: element.converted_type === "UTF8" || element.logical_type?.type === "STRING",
        values,
        bytes,
        element,
        chunks,
        storedBytes: sizeOf(chunks, "total_compressed_size"),
      },
    ];
  }
  const { names, repeated } = distinctNames(trees.map(({ element }) => element.name));
  return { fields: trees.map((tree, i) => ({ tree, leaves: leavesOf(tree, [names[i]], 0, 0, false) })), repeated };
}

export const holdsDates = ({ logical_type, converted_type, type }: SchemaElement): boolean =>
  logical_type?.type === "TIMESTAMP" || type === "INT96" || Boolean(converted_type?.startsWith("TIMESTAMP"));

const UNITS = [undefined, "MILLIS", "MICROS", "NANOS"] as const;

const asTimestamp = (element: SchemaElement, unit: "MILLIS" | "MICROS" | "NANOS"): SchemaElement => ({
  ...element,
  converted_type: undefined,
  logical_type: { type: "TIMESTAMP", isAdjustedToUTC: false, unit },
});

/** Durations and times of day, as timestamps of their unit, which hyparquet hands to a parser that makes seconds. */
export function retypedAsSeconds(metadata: FileMetaData, leaves: ParquetLeaf[]): Map<SchemaElement, SchemaElement> {
  const encoded = metadata.key_value_metadata?.find(({ key }) => key === "ARROW:schema")?.value;
  const units = encoded ? durationUnits(encoded) : [];
  const retyped = new Map<SchemaElement, SchemaElement>();
  for (const [i, { element }] of leaves.entries()) {
    const { logical_type: logical } = element;
    const unit = logical?.type === "TIME" ? logical.unit : UNITS[(units.length === leaves.length && units[i]) || 0];
    if (unit) retyped.set(element, asTimestamp(element, unit));
  }
  return retyped;
}

/** A field's schema with only the leaves that `keep` gives back. */
export function prunedSchema(
  { element, children }: SchemaTree,
  keep: (leaf: SchemaElement) => SchemaElement | null,
): SchemaElement[] {
  if (children.length === 0) return [keep(element) ?? []].flat();
  const kept = children.map((child) => prunedSchema(child, keep)).filter((schema) => schema.length > 0);
  return kept.length === 0 ? [] : [{ ...element, num_children: kept.length }, ...kept.flat()];
}

const CODECS = ["UNCOMPRESSED", "SNAPPY", "ZSTD", "GZIP"];

export function byteRange({ meta_data: chunk }: ColumnChunk): Range {
  if (!chunk || !CODECS.includes(chunk.codec)) {
    throw new Refusal({
      message: `It is compressed with ${chunk?.codec ?? "an unknown method"}.`,
      remedy: "Save it with snappy, zstd or gzip.",
    });
  }
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  return [start, start + Number(chunk.total_compressed_size)];
}

/** What a column chunk unpacks to, by its pages' own headers: the decoder goes by those, whatever the footer says. */
export function unpackedSize(chunk: Uint8Array): { values: number; bytes: number } {
  const reader = { view: new DataView(chunk.buffer, chunk.byteOffset, chunk.length), offset: 0 };
  const size = { values: 0, bytes: 0 };
  while (reader.offset < chunk.length - 1) {
    const header = parquetHeader(reader);
    const page = header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header;
    const counts = [page?.num_values ?? 0, header.uncompressed_page_size, header.compressed_page_size];
    if (!counts.every((count) => count >= 0)) throw new Error("a page has no size");
    size.values += counts[0];
    size.bytes += counts[1];
    reader.offset += counts[2];
  }
  return size;
}
