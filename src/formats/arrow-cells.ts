import { type Batch as ArrowBatch, type DataType, Type } from "@uwdata/flechette";
import { TICKS_PER_SECOND } from "./arrow-metadata";
import type { Bytes } from "./bytes";
import { asDoubles, type Cells, inSeconds } from "./columnar";
import { NONE } from "./spans";

/** Told of text that is looked at. Cells may share their bytes, so each is paid for. */
export type Spend = (characters: number) => void;

export const TEXTS: number[] = [Type.Utf8, Type.LargeUtf8, Type.Utf8View];
const BINARIES: number[] = [Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary];

/** Times of any kind and resolution become seconds. Null for values that are right as they are. */
function conversionOf(type: DataType): ((value: never) => unknown) | null {
  if (type.typeId === Type.Dictionary) return conversionOf(type.dictionary);
  if (type.typeId === Type.Date) return (milliseconds: number) => milliseconds / 1000;
  if (type.typeId === Type.Timestamp || type.typeId === Type.Duration || type.typeId === Type.Time)
    return inSeconds(TICKS_PER_SECOND[type.unit]);
  const decoder = new TextDecoder();
  return BINARIES.includes(type.typeId) ? (bytes: Bytes) => decoder.decode(bytes) : null;
}

export type CellAt = (index: number) => unknown;

/** Of a batch that is no list or struct. */
export function plainCellAt(batch: ArrowBatch<unknown>, spend: Spend): CellAt {
  const { type } = batch;
  const convert = conversionOf(type);
  return (index) => {
    const value = batch.at(index);
    const cell = convert && value !== null ? convert(value as never) : value;
    if (typeof cell === "string" && type.typeId !== Type.Dictionary) spend(cell.length);
    return cell;
  };
}

const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView =>
  new DataView(buffer, byteOffset, byteLength);

function areSameBytes(one: DataView, from: number, other: DataView, otherFrom: number, length: number): boolean {
  if (length < 4) {
    for (let i = 0; i < length; i++) if (one.getUint8(from + i) !== other.getUint8(otherFrom + i)) return false;
    return true;
  }
  const last = length - 4;
  for (let i = 0; i < last; i += 4)
    if (one.getInt32(from + i, true) !== other.getInt32(otherFrom + i, true)) return false;
  return one.getInt32(from + last, true) === other.getInt32(otherFrom + last, true);
}

/** Gives the first row after `from` that may hold another value, with nothing decoded. */
type StretchEnd = (from: number) => number;

function stretchesOfText({ values, offsets, length: rows }: ArrowBatch<unknown>, spend: Spend): StretchEnd {
  const text = viewOf(values as Bytes);
  const starts = viewOf(offsets as Int32Array);
  // No buffer is so large that the high half of a large offset matters.
  const step = (offsets as Int32Array).BYTES_PER_ELEMENT;
  return (from) => {
    const start = starts.getInt32(from * step, true);
    const length = starts.getInt32((from + 1) * step, true) - start;
    let to = from + 1;
    for (let at = start + length; to < rows; to++, at += length) {
      if (starts.getInt32((to + 1) * step, true) !== at + length || !areSameBytes(text, start, text, at, length)) break;
    }
    spend(Math.abs(length) * (to - from - 1));
    return to;
  };
}

/** A view is a length, and then up to twelve bytes, or four of them and the buffer and offset of all. */
const [VIEW_BYTES, MOST_INLINE] = [16, 12];

function stretchesOfViews(batch: ArrowBatch<unknown>, spend: Spend): StretchEnd {
  const views = viewOf(batch.values as Bytes);
  const buffers = (batch as unknown as { data: Bytes[] }).data.map(viewOf);
  const bufferAt = (view: number): DataView => buffers[views.getInt32(view + 8, true)];
  return (from) => {
    const first = from * VIEW_BYTES;
    const length = views.getInt32(first, true);
    let to = from + 1;
    for (let view = first + VIEW_BYTES; to < batch.length; to++, view += VIEW_BYTES) {
      if (areSameBytes(views, first, views, view, VIEW_BYTES)) continue;
      if (length <= MOST_INLINE || views.getInt32(view, true) !== length) break;
      spend(length);
      const [start, at] = [views.getInt32(first + 12, true), views.getInt32(view + 12, true)];
      if (!areSameBytes(bufferAt(first), start, bufferAt(view), at, length)) break;
    }
    return to;
  };
}

const stretchesOfEqual =
  (values: ArrayLike<unknown>, rows: number): StretchEnd =>
  (from) => {
    let to = from + 1;
    while (to < rows && values[to] === values[from]) to++;
    return to;
  };

function stretchesOf(batch: ArrowBatch<unknown>, spend: Spend): StretchEnd | null {
  const { typeId } = batch.type;
  if (typeId === Type.Utf8View) return stretchesOfViews(batch, spend);
  if (TEXTS.includes(typeId)) return stretchesOfText(batch, spend);
  return typeId === Type.Dictionary ? stretchesOfEqual(batch.values as Int32Array, batch.length) : null;
}

/** Numbers stay an array, and a text is decoded once for all the rows that repeat it. */
export function plainCells(batch: ArrowBatch<unknown>, spend: Spend): Cells {
  const { type, length, nullCount } = batch;
  const isNull = (row: number): boolean => nullCount > 0 && !batch.isValid(row);
  if (type.typeId === Type.Int || (type.typeId === Type.Float && type.precision > 0)) {
    const values = asDoubles(batch.values as Float64Array);
    if (values.length !== length) throw new Error("a column is shorter than it says");
    return nullCount > 0
      ? { values, codes: new Int32Array(length).map((_, row) => (isNull(row) ? NONE : row)) }
      : { values };
  }
  const at = plainCellAt(batch, spend);
  const endOf = stretchesOf(batch, spend);
  const values: unknown[] = [];
  if (!endOf) {
    for (let row = 0; row < length; row++) values.push(at(row));
    return { values };
  }
  const codes = new Int32Array(length).fill(NONE);
  for (let from = 0, to = 1; from < length; from = to++) {
    if (isNull(from)) continue;
    to = endOf(from);
    codes.fill(values.push(at(from)) - 1, from, to);
    for (let row = from; nullCount > 0 && row < to; row++) if (isNull(row)) codes[row] = NONE;
  }
  return { values, codes };
}
