import type { Clip } from "../../run/videos";
import type { Frames } from "../../videos/alignment";
import { type Source, unplayable } from "../../videos/source";
import type { VideoFile } from "../../videos/video-file";

const SEEKS = 8;
/** Seconds. */
const ROUNDING = 0.001;
/** For a browser that does not tell when a frame has come, as in a hidden tab. */
const PATIENCE_MS = 1000;
const LACKS_CODEC = "This browser cannot decode it";

/** An open video. Its element is never in the page: frames are drawn from it, so none but the wanted one ever shows. */
export class Reel {
  readonly video = document.createElement("video");
  readonly ready: Promise<void>;
  private readonly file: Promise<VideoFile>;
  /** The time of the frame that the element last took from its decoder. */
  private presented = Number.NaN;
  private onPresented = (): void => {};
  private watching: number;
  private readonly closing = new AbortController();

  constructor(
    readonly path: string,
    readonly source: Source,
  ) {
    // The library that reads frame times comes with the first video.
    this.file = import("../../videos/video-file").then(({ VideoFile }) => new VideoFile(path, source));
    const src = typeof source === "string" ? source : URL.createObjectURL(source);
    Object.assign(this.video, { muted: true, playsInline: true, crossOrigin: "anonymous", preload: "auto", src });
    const watch: VideoFrameRequestCallback = (_, { mediaTime }) => {
      this.presented = mediaTime;
      this.onPresented();
      this.watching = this.video.requestVideoFrameCallback(watch);
    };
    this.watching = this.video.requestVideoFrameCallback(watch);
    this.ready = this.next("loadeddata").then(() => {
      // A browser plays the sound of a file whose pictures it cannot decode.
      if (this.video.videoWidth === 0) throw unplayable(path, LACKS_CODEC);
    });
    // Whoever seeks is told of a failure.
    void Promise.allSettled([this.ready, this.file]);
  }

  async framesOf(clip: Clip): Promise<Frames> {
    return (await this.file).framesOf(clip);
  }

  /** Once it has settled, the element holds that frame. */
  async seek(frames: Frames, frame: number): Promise<void> {
    const seconds = middleOf(frames, frame);
    const leeway = seconds - frames.starts[frame] + ROUNDING;
    await this.ready;
    this.video.pause();
    // A browser stops short at what it takes for the end, and may learn better only by going there.
    for (let attempt = 0; attempt < SEEKS; attempt++) {
      this.video.currentTime = seconds;
      await this.next("seeked");
      if (Math.abs(this.video.currentTime - seconds) <= leeway) return this.presentation(seconds, leeway);
    }
    throw unplayable(this.path, "This browser cannot seek to all of its frames");
  }

  close(): void {
    const { video } = this;
    this.closing.abort();
    this.onPresented();
    video.cancelVideoFrameCallback(this.watching);
    void Promise.allSettled([this.file.then((file) => file.close())]);
    URL.revokeObjectURL(video.src);
    // Otherwise its decoder lives until the element is collected.
    video.removeAttribute("src");
    video.load();
  }

  /** On a busy machine, "seeked" may come while the element still holds the frame from before. */
  private presentation(middle: number, leeway: number): Promise<void> {
    return new Promise((resolve) => {
      const patience = setTimeout(resolve, PATIENCE_MS);
      this.onPresented = () => {
        const isThere = this.presented >= middle - leeway && this.presented < middle + leeway / 2;
        if (!isThere && !this.closing.signal.aborted) return;
        clearTimeout(patience);
        resolve();
      };
      this.onPresented();
    });
  }

  private next(event: "loadeddata" | "seeked"): Promise<void> {
    const { video, closing } = this;
    const waiting = new AbortController();
    const { signal } = waiting;
    return new Promise<void>((resolve, reject) => {
      const fail = (): void => reject(unplayable(this.path, LACKS_CODEC));
      if (video.error || closing.signal.aborted) fail();
      video.addEventListener(event, () => resolve(), { signal });
      video.addEventListener("error", fail, { signal });
      closing.signal.addEventListener("abort", fail, { signal });
    }).finally(() => waiting.abort());
  }
}

/** The middle of a frame, since at its very start a browser may show the one before. */
export function middleOf({ starts, period }: Frames, frame: number): number {
  return (starts[frame] + (starts[frame + 1] ?? starts[frame] + period)) / 2;
}

/** With no frame it is left blank. */
export function paint(canvas: HTMLCanvasElement, video: HTMLVideoElement | null, frame: number | null): void {
  if (video && (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight)) {
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  }
  const context = canvas.getContext("2d");
  if (video && frame !== null) context?.drawImage(video, 0, 0);
  else context?.clearRect(0, 0, canvas.width, canvas.height);
  canvas.dataset.frame = `${frame ?? ""}`;
}
