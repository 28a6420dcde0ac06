import { BlobReader, type FileEntry, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { type Bytes, joinBytes } from "./bytes";
import { isGzip } from "./content";
import { ExpansionMeter } from "./expansion";
import { kindOf, withoutEndings } from "./file-kinds";
import { LazyBlob } from "./lazy-blob";
import { checkLimit, LIMITS } from "./limits";
import { Refusal } from "./refusal";
import type { SourceFile } from "./source-file";
import { refusalOf, refuseImpostor, TELLING_BYTES } from "./unreadable";
import { isVideo } from "./video-files";

/** Up to this size a zip is fetched whole, rather than twice per entry, and its wanted entries are unpacked at once. */
const HELD_BYTES = 2 ** 26;
const DEEPEST_ZIP = 3;
/** Videos and the like count too, so a zip may list more entries than a run has logs. */
const MOST_ENTRIES = 10 * LIMITS.files;

const [STORED, DEFLATE, DEFLATE_64] = [0, 8, 9];
const OTHER_METHODS = new Map([
  [12, "bzip2"],
  [14, "LZMA"],
  [93, "zstd"],
  [95, "xz"],
  [98, "PPMd"],
]);

function refuseUnsupported({ encrypted, compressionMethod: method }: FileEntry): void {
  if (encrypted) {
    const remedy = "Unpack the zip with its password, and open the folder.";
    throw new Refusal({ message: "It is encrypted.", remedy });
  }
  if ([STORED, DEFLATE, DEFLATE_64].includes(method)) return;
  throw new Refusal({
    message: `It is packed with ${OTHER_METHODS.get(method) ?? `method ${method}`}, which is not read here.`,
    remedy: "Unpack the zip and open the folder, or zip it again with the default method.",
  });
}

/** A gzip or a zip inside a zip earns room of its own by its unpacked size, so that size must be nearly its packed one. */
const CELLS_PER_PACKED_BYTE = 8;
const isPacked = (head: Bytes): boolean => isGzip(head) || (head[0] === 0x50 && head[1] === 0x4b && head[2] === 3);

/** An entry's bytes, or at least the first `length` of them. */
async function unpack(entry: FileEntry, meter: ExpansionMeter, length = entry.uncompressedSize): Promise<Bytes[]> {
  refuseUnsupported(entry);
  const parts: Bytes[] = [];
  let size = 0;
  let stop: unknown;
  const enough = new Error("The start of the entry has been read.");
  meter.earn(entry.compressedSize);
  const write = (part: Bytes): void => {
    try {
      parts.push(part);
      size += part.length;
      if (size > entry.uncompressedSize) throw new Error("it is larger than the zip says");
      if (isPacked(parts[0])) meter.spend(part.length * CELLS_PER_PACKED_BYTE, 0);
      else if (size > HELD_BYTES) meter.spendHeld(part);
      else meter.spendText(part);
      if (size >= length && length < entry.uncompressedSize) throw enough;
    } catch (error) {
      stop = error;
      throw error;
    }
  };
  // The library may put an error of its own in place of the one that stopped it.
  await entry.getData(new WritableStream({ write })).catch((error) => {
    if (stop !== enough) throw stop ?? error;
  });
  return parts;
}

/** A deflated entry needs only a header and a trailer to be a gzip, which is read as a stream. */
async function asGzip(entry: FileEntry): Promise<Blob> {
  const deflated: Bytes[] = [];
  await entry.getData(new WritableStream({ write: (part) => void deflated.push(part) }), { passThrough: true });
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, entry.crc32 ?? 0, true);
  trailer.setUint32(4, entry.uncompressedSize, true);
  return new Blob([Uint8Array.of(0x1f, 0x8b, DEFLATE, 0, 0, 0, 0, 0, 0, 0xff), ...deflated, trailer]);
}

/** An entry that is unpacked only when it is read, and only as far as needed. */
function lazyBlob(entry: FileEntry, path: string, meter: ExpansionMeter): Blob {
  const named = <T>(work: Promise<T>): Promise<T> =>
    work.catch((error) => Promise.reject(refusalOf(error, path, "a zip")));
  let whole: Promise<Blob> | undefined;
  const unpacked = (): Promise<Blob> => {
    whole ??= unpack(entry, meter).then((parts) => new Blob(parts));
    return whole;
  };
  const head = async (length: number): Promise<Bytes> => joinBytes(await unpack(entry, new ExpansionMeter(), length));
  const read = async (from: number, to: number): Promise<ArrayBuffer> =>
    !whole && to <= 2 ** 20
      ? (await head(to)).slice(from, to).buffer
      : (await unpacked()).slice(from, to).arrayBuffer();
  const stored = async (): Promise<Blob> =>
    entry.compressionMethod === DEFLATE && !isGzip(await head(2)) ? asGzip(entry) : unpacked();
  return new LazyBlob(
    entry.uncompressedSize,
    (from, to) => named(read(from, to)),
    () => named(stored()),
  );
}

interface Entry {
  /** Inside the outermost zip. */
  path: string;
  entry: FileEntry;
  /** The zip that holds it. */
  within: Blob;
  blob?: Blob;
}

/** A local header has a fixed part, which ends with the lengths of the two fields that follow it. */
const LOCAL_HEADER = 30;

/** An entry that is not packed is a slice of its zip, so that a player can seek in it with nothing copied. */
function storedBlob({ entry, within }: Entry): Blob | null {
  if (entry.compressionMethod !== STORED || entry.encrypted) return null;
  const stored = async (): Promise<Blob> => {
    const lengths = new DataView(
      await within.slice(entry.offset + LOCAL_HEADER - 4, entry.offset + LOCAL_HEADER).arrayBuffer(),
    );
    const start = entry.offset + LOCAL_HEADER + lengths.getUint16(0, true) + lengths.getUint16(2, true);
    return within.slice(start, start + entry.compressedSize);
  };
  const read = async (from: number, to: number): Promise<ArrayBuffer> => (await stored()).slice(from, to).arrayBuffer();
  return new LazyBlob(entry.compressedSize, read, stored);
}

async function listEntries(
  zip: Blob,
  folder: string,
  depth: number,
  into: Entry[],
  meter: ExpansionMeter,
): Promise<void> {
  refuseImpostor(new Uint8Array(await zip.slice(0, TELLING_BYTES).arrayBuffer()));
  const source =
    zip.size > HELD_BYTES ? new BlobReader(zip) : new Uint8ArrayReader(new Uint8Array(await zip.arrayBuffer()));
  let stored = 0;
  for await (const entry of new ZipReader(source, { useWebWorkers: false, checkCrc32: true }).getEntriesGenerator()) {
    if (entry.directory) continue;
    stored += entry.compressedSize;
    if (stored > zip.size) throw new Error("its entries overlap");
    const path = folder + entry.filename.replaceAll("\\", "/");
    if (into.length >= MOST_ENTRIES) checkLimit("files", into.length);
    if (kindOf(path) !== "zip" || /(?:^|\/)(?:\.|__MACOSX\/)/.test(path)) into.push({ path, entry, within: zip });
    else if (depth < DEEPEST_ZIP) {
      await listEntries(new Blob(await unpack(entry, meter)), `${withoutEndings(path)}/`, depth + 1, into, meter);
    } else {
      throw new Refusal({
        message: `It holds zips within zips, over ${DEEPEST_ZIP} deep.`,
        remedy: "Unpack it, and open the folder.",
      });
    }
  }
}

/** A zip is listed once and each entry has one blob, so that tables that were read from it can be reused. */
const opened = new WeakMap<Blob, { entries: Entry[]; meter: ExpansionMeter }>();

/**
 * The zip as a folder of its name, and each zip in it as a folder too. Every entry can be read, wanted or not: `wanted`
 * only says which ones count towards the limits and are worth unpacking now. The rest cost nothing until they are read.
 */
export async function unzip({ path, blob }: SourceFile, wanted: (path: string) => boolean): Promise<SourceFile[]> {
  const pathOf = (entry: Entry): string => `${withoutEndings(path)}/${entry.path}`;
  try {
    const { entries, meter } = opened.get(blob) ?? { entries: [], meter: new ExpansionMeter() };
    if (!opened.has(blob)) await listEntries(blob, "", 1, entries, meter);
    opened.set(blob, { entries, meter });
    const kept = entries.filter((entry) => wanted(entry.path));
    const bytes = kept.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0);
    checkLimit("files", kept.length);
    checkLimit("bytes", bytes);
    for (const own of kept) {
      refuseUnsupported(own.entry);
      if (bytes <= HELD_BYTES) own.blob ??= new Blob(await unpack(own.entry, meter));
    }
    return entries.map((own) => {
      own.blob ??= (isVideo(own.path) && storedBlob(own)) || lazyBlob(own.entry, pathOf(own), meter);
      return { path: pathOf(own), blob: own.blob };
    });
  } catch (error) {
    throw refusalOf(error, path, "a zip");
  }
}
