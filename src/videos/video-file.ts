import {
  BlobSource,
  type EncodedPacket,
  EncodedPacketSink,
  Input,
  MATROSKA,
  MP4,
  QTFF,
  UrlSource,
  WEBM,
} from "mediabunny";
import { Refusal } from "../formats/refusal";
import { isUnreadable, refusalOf } from "../formats/unreadable";
import type { Clip } from "../run/videos";
import { type Frames, usualGap } from "./alignment";
import { REQUEST, type Source, unplayable } from "./source";

const TIMES_ONLY = { metadataOnly: true };

/** Seconds. Frames are stored out of order, but no further than this. */
const REORDERING = 2;
const CACHE_BYTES = 2 ** 22;

/** A video's table of frames. No picture is decoded, and of an MP4 file only its index is read. */
export class VideoFile {
  private readonly input: Input;

  constructor(
    private readonly path: string,
    source: Source,
  ) {
    const options = { requestInit: REQUEST, getRetryDelay: () => null, handleUnhandledError: () => {} };
    this.input = new Input({
      formats: [MP4, QTFF, WEBM, MATROSKA],
      source:
        typeof source === "string"
          ? new UrlSource(source, { ...options, maxCacheSize: CACHE_BYTES })
          : new BlobSource(source, { maxCacheSize: CACHE_BYTES, useStreamReader: false }),
    });
  }

  async framesOf({ from, to }: Clip): Promise<Frames> {
    const packets = await this.packetsNear(from ?? 0, to ?? Number.POSITIVE_INFINITY).catch((error) => {
      throw isUnreadable(error)
        ? refusalOf(error, this.path)
        : unplayable(this.path, "It cannot be read as MP4 or WebM");
    });
    const all = Float64Array.from(packets, ({ timestamp }) => timestamp).sort();
    const period = usualGap(all, packets[0]?.duration || 1);
    // The stated ends are sums of rounded lengths, so each belongs to the frame that is nearest.
    const [first, last] = [from ?? 0, to ?? Number.POSITIVE_INFINITY].map((seconds) => seconds - period / 2);
    const starts = all.filter((start) => start >= first && start < last);
    if (starts.length > 0) return { starts, period };
    throw new Refusal({
      file: this.path,
      message:
        from === undefined ? "It has no frames." : `It has no frames from ${from} s on, where the episode is to be.`,
      remedy: "It may be cut off: write or download it again.",
    });
  }

  close(): void {
    this.input.dispose();
  }

  private async packetsNear(from: number, to: number): Promise<EncodedPacket[]> {
    const track = await this.input.getPrimaryVideoTrack();
    if (!track) return [];
    const sink = new EncodedPacketSink(track);
    const packets: EncodedPacket[] = [];
    const first = (await sink.getKeyPacket(from - REORDERING, TIMES_ONLY)) ?? undefined;
    for await (const packet of sink.packets(first, undefined, TIMES_ONLY)) {
      if (packet.timestamp > to + REORDERING) break;
      packets.push(packet);
    }
    return packets;
  }
}
