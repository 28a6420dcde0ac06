import { counted } from "../formats/counts";
import type { VideoAlignment } from "./manifest";

/** One camera's view of one episode. */
export interface Clip {
  /** "" where there is only one. */
  camera: string;
  /** Inside the run, or a URL. Of a video that is not among the run's files, as the logs or run.json name it. */
  path: string;
  /** Seconds into a file that several episodes share. The frame at `to` is the next episode's. */
  from?: number;
  to?: number;
}

export interface Videos {
  /** By episode. */
  clips: Clip[][];
  /** Those that are among the run's files, by path. None has been opened. */
  files: Map<string, Blob>;
}

/** How a run's videos were found. */
export interface VideoReading {
  /** Continues "Found by". */
  foundBy: string;
  /** Nothing names them: they are only looked for beside logs that are on a web host. */
  guessed: boolean;
  cameras: string[];
  /** How many episodes there are, how many name a video, and how many have one at hand or at an address. */
  counts: { episodes: number; named: number; present: number };
  examples: { episode: string; path: string; present: boolean }[];
  problems: string[];
}

/** What a marked onset records of the alignment that it was marked under. */
export const alignmentText = ({ ratio, unit, offset = 0 }: VideoAlignment): string => `${ratio} ${unit} from ${offset}`;
export const ALIGNMENT_TEXT = /^[\d.e+-]+ (frames|seconds)-per-(sample|time) from [\d.e+-]+$/;

/** What `asIs` in run.json calls the question about a video's length: of one file, or of all. */
export const lengthQuestion = (path?: string): string => (path ? `video length: ${path}` : "video lengths");

const amount = (count: number, noun: string): string =>
  `${Number(count.toPrecision(6))} ${noun}${count === 1 ? "" : "s"}`;

export const measureOf = ({ unit }: Pick<VideoAlignment, "unit">): "second" | "frame" =>
  unit === "seconds-per-time" ? "second" : "frame";

export const describeLength = (length: number, alignment: VideoAlignment): string =>
  amount(Number(length.toFixed(2)), measureOf(alignment));

/** 5 frames for each sample, and the first sample is at frame 10 */
export function describeAlignment(alignment: VideoAlignment, timeUnit: string | undefined): string {
  const { unit, ratio, offset = 0, spare = 0 } = alignment;
  const measure = measureOf(alignment);
  const bySample = unit === "frames-per-sample";
  const each = bySample ? "sample" : (timeUnit?.replace(/(?<=\w{3})s$/, "") ?? "unit of time");
  const rate =
    measure === "second" && ratio === 1 ? "the video's own seconds" : `${amount(ratio, measure)} for each ${each}`;
  const start = bySample ? "the first sample" : "time 0";
  const size = (length: number): string => amount(Math.abs(length), measure);
  const where = offset < 0 ? `${size(offset)} before the video starts` : `at ${measure} ${offset}`;
  const tail = spare === 0 ? "" : `, with ${size(spare)} ${spare > 0 ? "to spare" : "missing"} at the end`;
  return `${rate}, and ${start} is ${where}${tail}`;
}

export interface VideoSize {
  files: number;
  bytes: number;
  /** Named, but not to be found. They are left out. */
  missing: number;
}

export function describeVideoSize({ files, bytes, missing }: VideoSize): string {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return `${counted(files, "video")}, ${size}${missing > 0 ? `; ${counted(missing, "other")} cannot be found` : ""}`;
}
