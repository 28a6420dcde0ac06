import type { Browser, Page } from "@playwright/test";
import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";

/** An SVG path that is filled or, with a `width`, stroked; or else a line of text. */
export type Shape = { color: string } & (
  | { path: string; width?: number }
  | { text: string; x: number; y: number; size: number }
);

export interface Film {
  width: number;
  height: number;
  framesPerSecond: number;
  /** From 0 to 63. The higher, the smaller the file. */
  coarseness: number;
  frames: Shape[][];
}

const CODEC = "vp09.00.10.08";
const KEY_FRAME_EVERY = 120;

/** Runs in the page, so it can use nothing of this module. Gives each frame's packet as base64. */
async function packetsOf({
  film,
  codec,
  keyEvery,
}: {
  film: Film;
  codec: string;
  keyEvery: number;
}): Promise<string[]> {
  const { width, height, framesPerSecond, coarseness, frames } = film;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", {
    alpha: false,
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const chunks: EncodedVideoChunk[] = [];
  const encoder = new VideoEncoder({
    output(chunk) {
      chunks.push(chunk);
    },
    error: reportError,
  });
  encoder.configure({ codec, width, height, bitrateMode: "quantizer" });
  for (const [index, shapes] of frames.entries()) {
    for (const shape of shapes) {
      Object.assign(context, { fillStyle: shape.color, strokeStyle: shape.color, lineCap: "round", lineJoin: "round" });
      if ("text" in shape)
        Object.assign(context, { font: `${shape.size}px sans-serif` }).fillText(shape.text, shape.x, shape.y);
      else if (shape.width) Object.assign(context, { lineWidth: shape.width }).stroke(new Path2D(shape.path));
      else context.fill(new Path2D(shape.path));
    }
    const frame = new VideoFrame(canvas, { timestamp: (index * 1e6) / framesPerSecond });
    encoder.encode(frame, {
      keyFrame: index % keyEvery === 0,
      vp9: { quantizer: coarseness },
    } as VideoEncoderEncodeOptions);
    frame.close();
  }
  await encoder.flush();
  encoder.close();
  return chunks.map((chunk) => {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    return btoa(String.fromCharCode(...bytes));
  });
}

/** A blank page that can encode. That needs a secure origin, which is answered here and never asked for. */
export async function openStudio(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("http://localhost/");
  return page;
}

/** As VP9, which every build of Chromium and Firefox plays. The browser encodes it, so no other program is needed. */
export async function encodeVideo(studio: Page, film: Film, container: "mp4" | "webm"): Promise<Uint8Array> {
  const packets = await studio.evaluate(packetsOf, { film, codec: CODEC, keyEvery: KEY_FRAME_EVERY });
  const format = container === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new EncodedVideoPacketSource("vp9");
  output.addVideoTrack(source, { frameRate: film.framesPerSecond });
  await output.start();
  const decoderConfig = { codec: CODEC, codedWidth: film.width, codedHeight: film.height };
  for (const [index, packet] of packets.entries()) {
    const type = index % KEY_FRAME_EVERY === 0 ? "key" : "delta";
    const [start, duration] = [index / film.framesPerSecond, 1 / film.framesPerSecond];
    await source.add(new EncodedPacket(Buffer.from(packet, "base64"), type, start, duration), { decoderConfig });
  }
  await output.finalize();
  return new Uint8Array(output.target.buffer as ArrayBuffer);
}
