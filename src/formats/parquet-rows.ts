import { parquetMetadataAsync, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressorsFor } from "./compression";
import { checkLimit } from "./limits";
import type { SourceFile } from "./source-file";
import { refusalOf } from "./unreadable";

/** A few columns of a Parquet file with a row for each episode, as plain objects. */
export async function readParquetRows(
  { path, blob }: SourceFile,
  isWanted: (column: string) => boolean,
): Promise<Record<string, unknown>[]> {
  try {
    const file = { byteLength: blob.size, slice: (from: number, to?: number) => blob.slice(from, to).arrayBuffer() };
    const metadata = await parquetMetadataAsync(file);
    checkLimit("episodes", Number(metadata.num_rows));
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
    const compressors = await compressorsFor(
      metadata.row_groups.flatMap((group) => group.columns.map((chunk) => chunk.meta_data?.codec)),
    );
    return await parquetReadObjects({ file, metadata, compressors, columns: columns.filter(isWanted) });
  } catch (error) {
    throw refusalOf(error, path, "Parquet");
  }
}
