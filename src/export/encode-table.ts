import { strToU8 } from "fflate";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import Papa from "papaparse";
import type { TidyTable } from "./tidy-tables";

/** Also a Parquet row group, which is what a reader gives to one core. */
const BATCH_ROWS = 200_000;

function rowsOf({ samples }: TidyTable, episode: number): [from: number, to: number] {
  return samples ? [samples.start[episode], samples.stop[episode]] : [episode, episode + 1];
}

function rowCount({ order, samples }: TidyTable): number {
  return samples ? order.reduce((sum, e) => sum + samples.stop[e] - samples.start[e], 0) : order.length;
}

export const cellCount = (table: TidyTable): number => rowCount(table) * (table.texts.size + table.numbers.size);

function gather(table: TidyTable, episodes: number[], rows: number): [string[][], Float64Array[]] {
  const [textSources, numberSources] = [[...table.texts.values()], [...table.numbers.values()]];
  const texts = textSources.map(() => new Array<string>(rows));
  const numbers = numberSources.map(() => new Float64Array(rows));
  let at = 0;
  for (const e of episodes) {
    const [from, to] = rowsOf(table, e);
    for (let c = 0; c < texts.length; c++) texts[c].fill(textSources[c][e], at, at + to - from);
    for (let c = 0; c < numbers.length; c++) numbers[c].set(numberSources[c].subarray(from, to), at);
    at += to - from;
  }
  return [texts, numbers];
}

/** Whole episodes at a time, so that a large run is never held twice as rows. */
function* batches(table: TidyTable): Iterable<[string[][], Float64Array[]]> {
  let episodes: number[] = [];
  let rows = 0;
  for (const e of table.order) {
    const [from, to] = rowsOf(table, e);
    episodes.push(e);
    rows += to - from;
    if (rows < BATCH_ROWS) continue;
    yield gather(table, episodes, rows);
    [episodes, rows] = [[], 0];
  }
  if (rows > 0) yield gather(table, episodes, rows);
}

/** The shortest text that reads back as the same double. */
function numberText(value: number): string {
  return Number.isNaN(value) ? "" : String(value).replace("Infinity", "inf");
}

export function encodeCsv(table: TidyTable): Uint8Array {
  const rows = [[...table.texts.keys(), ...table.numbers.keys()]];
  for (const [texts, numbers] of batches(table)) {
    for (let i = 0; i < texts[0].length; i++) {
      rows.push([...texts.map((column) => column[i]), ...numbers.map((column) => numberText(column[i]))]);
    }
  }
  return strToU8(`${Papa.unparse(rows, { newline: "\n" })}\n`);
}

/** Uncompressed: the zip around it does that where it is worth the time. */
export function encodeParquet(table: TidyTable): Uint8Array {
  const [textNames, numberNames] = [[...table.texts.keys()], [...table.numbers.keys()]];
  const required = { repetition_type: "REQUIRED" } as const;
  const schema: SchemaElement[] = [
    { name: "root", num_children: textNames.length + numberNames.length },
    ...textNames.map((name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", ...required }) as const),
    ...numberNames.map((name) => ({ name, type: "DOUBLE", ...required }) as const),
  ];
  // Sized for the doubles, since growing would copy them again and again.
  const writer = new ByteWriter(2 ** 16 + rowCount(table) * (8 * numberNames.length + textNames.length));
  const parquet = new ParquetWriter({ writer, schema, codec: "UNCOMPRESSED", statistics: false });
  for (const [texts, numbers] of batches(table)) {
    const columnData = [
      ...texts.map((data, c) => ({ name: textNames[c], data, encoding: "RLE_DICTIONARY" as const })),
      ...numbers.map((data, c) => ({ name: numberNames[c], data, encoding: "PLAIN" as const })),
    ];
    parquet.write({ columnData, rowGroupSize: 2 * BATCH_ROWS, pageSize: 0 });
  }
  parquet.finish();
  return writer.getBytes();
}
