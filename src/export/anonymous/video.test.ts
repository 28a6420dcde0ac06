import * as video from "mediabunny";
import { expect, test } from "vitest";
import { leaksIn, markedVideo } from "./testing/marked";
import { picturesOnly } from "./video";

const inputOf = (bytes) => new video.Input({ source: new video.BufferSource(bytes), formats: video.ALL_FORMATS });

async function framesOf(bytes) {
  const input = inputOf(bytes);
  const frames = [];
  for await (const { timestamp, data } of new video.EncodedPacketSink(await input.getPrimaryVideoTrack()).packets())
    frames.push([timestamp, Buffer.from(data).toString("base64")]);
  return frames;
}

test.each([
  ["mp4", new video.Mp4OutputFormat()],
  ["mp4", new video.MovOutputFormat()],
  ["mkv", new video.MkvOutputFormat()],
])("a video keeps its frames and their times, and loses its tags (%s, %#)", async (ending, format) => {
  const marked = await markedVideo(format);
  const copy = await picturesOnly(marked);
  expect([marked, copy.bytes].map((bytes) => leaksIn([["video", bytes]]).length)).toEqual([1, 0]);
  expect((await inputOf(copy.bytes).getMetadataTags()).creationTime).toBeUndefined();
  expect(copy.ending).toBe(ending);
  expect(await framesOf(copy.bytes)).toEqual(await framesOf(marked));
});
