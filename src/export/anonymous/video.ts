import {
  BufferSource,
  BufferTarget,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  Input,
  MATROSKA,
  MkvOutputFormat,
  MP4,
  Mp4OutputFormat,
  Output,
  QTFF,
  WEBM,
  WebMOutputFormat,
} from "mediabunny";
import type { Rewrap, Video } from "../videos";

async function rewrapped(input: Input): Promise<Video | null> {
  const track = await input.getPrimaryVideoTrack();
  const [codec, decoderConfig] = [await track?.getCodec(), await track?.getDecoderConfig()];
  if (!track || !codec || !decoderConfig) return null;
  const given = await input.getFormat();
  const format =
    given === WEBM
      ? new WebMOutputFormat()
      : given === MATROSKA
        ? new MkvOutputFormat()
        : new Mp4OutputFormat({ fastStart: "in-memory" });
  const output = new Output({ format, target: new BufferTarget() });
  const frames = new EncodedVideoPacketSource(codec);
  output.addVideoTrack(frames, { rotation: await track.getRotation() });
  output.setMetadataTags({ creationTime: null });
  await output.start();
  for await (const packet of new EncodedPacketSink(track).packets()) await frames.add(packet, { decoderConfig });
  await output.finalize();
  return { bytes: new Uint8Array(output.target.buffer as ArrayBuffer), ending: format.fileExtension.slice(1) };
}

/** The same frames at the same times in a new container. Tags, places, dates, sound and subtitles are not copied. */
export const picturesOnly: Rewrap = (bytes) =>
  rewrapped(new Input({ formats: [MP4, QTFF, WEBM, MATROSKA], source: new BufferSource(bytes) })).catch(() => null);
