import { Absent, rawUrl } from "../../formats/download";
import type { Problem } from "../../formats/refusal";
import type { VideoAlignment } from "../../run/manifest";
import { lengthQuestion } from "../../run/videos";
import type { OpenRun } from "../../state/source";
import { atRateOf, type Frames, frameAt, timeOfFrame } from "../../videos/alignment";
import { type Fit, findAlignment, type Lengths, misfitOf } from "../../videos/fit";
import type { Footage, Take } from "../../videos/footage";
import { fitFrom } from "../../videos/witnesses";
import { explain } from "../../worker/engine";
import type { Reel } from "./reel";

export interface Camera {
  take: Take;
  reel: Reel;
  frames: Frames;
  /** Width over height. */
  aspect: number;
  alignment: VideoAlignment;
  /** Set while it is a question why the video is longer or shorter than its episode. */
  misfit: Lengths | null;
}

/** An episode's videos, opened and aligned. */
export interface Film extends Footage {
  cameras: Camera[];
  /** Null with no camera. */
  fit: Fit | null;
  problems: Problem[];
}

/** Whether a run may have videos to show. One at an address cannot be listed, so there they have to be tried. */
export function hasVideos({ reading: { videos }, url }: Pick<OpenRun, "reading" | "url">): boolean {
  return videos !== undefined && (videos.counts.present > 0 || (url !== null && videos.counts.named > 0));
}

/** The address that paths in a run start from. */
export function homeOf({ url, member }: OpenRun): string | null {
  if (url === null) return null;
  return member === undefined || /\.\w+$/.test(member) ? rawUrl(url) : new URL(`${member}/`, rawUrl(url)).href;
}

const fits = new WeakMap<OpenRun, Promise<Fit | null>>();

/** As stated, or else as the lengths of a few videos show it. Null if none of those can be read. */
export function fitOf(run: OpenRun): Promise<Fit | null> {
  const { videoAlignment, exported } = run.manifest;
  const alignment = videoAlignment ?? exported?.videoAlignment;
  if (alignment) return Promise.resolve({ alignment, proposals: [] });
  const fit = fits.get(run) ?? run.ask("witnessFootage", {}).then((all) => fitFrom(all, homeOf(run), run.timeUnit));
  fits.set(run, fit);
  return fit;
}

/** `reelOf` opens a file, or gives it as it is open already. */
export async function filmOf(run: OpenRun, footage: Footage, reelOf: (take: Take) => Promise<Reel>): Promise<Film> {
  const { samples, takes } = footage;
  const opening = takes.map(async (take) => {
    const reel = await reelOf(take);
    const [frames] = await Promise.all([reel.framesOf(take), reel.ready]);
    return { take, reel, frames, aspect: reel.video.videoWidth / reel.video.videoHeight };
  });
  const results = await Promise.allSettled(opening);
  const opened = results.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  const problems = results.flatMap((one) => {
    if (one.status === "fulfilled" || (one.reason instanceof Absent && run.reading.videos?.guessed)) return [];
    return explain(one.reason).problems;
  });
  if (opened.length === 0) return { ...footage, cameras: [], fit: null, problems };
  const [first] = opened;
  const fit = (await fitOf(run)) ?? findAlignment([{ samples, frames: first.frames }], run.timeUnit);
  const { asIs = [], videoAlignment } = run.manifest;
  const cameras = opened.map((camera) => {
    const alignment = atRateOf(camera.frames, first.frames, fit.alignment);
    const isAnswered = [lengthQuestion(), lengthQuestion(camera.take.path)].some((id) => asIs.includes(id));
    const misfit = misfitOf(alignment, { samples, frames: camera.frames }, videoAlignment !== undefined);
    return { ...camera, alignment, misfit: isAnswered || fit.proposals.length > 0 ? null : misfit };
  });
  return { ...footage, cameras, fit, problems };
}

/** Whether it is settled which time each frame has. Until then no onset may be marked. */
export const isAligned = ({ fit, cameras }: Film): boolean =>
  fit?.proposals.length === 0 && cameras.every(({ misfit }) => misfit === null);

/** Null where the video does not reach. An episode's end may be where its last frame ends, which still counts. */
export function frameOf({ alignment, frames }: Camera, { samples }: Film, time: number): number | null {
  const frame = frameAt(alignment, samples, frames, time);
  return frame < 0 || frame > frames.starts.length ? null : Math.min(frame, frames.starts.length - 1);
}

export const timeOf = ({ alignment, frames }: Camera, { samples }: Film, frame: number): number =>
  timeOfFrame(alignment, samples, frames, frame);

export function stopsOf(film: Film): ArrayLike<number> {
  const [camera] = film.cameras;
  if (film.samples.times.length > 0 || !camera) return film.samples.times;
  const times = Array.from(camera.frames.starts, (_, frame) => timeOf(camera, film, frame));
  return times.filter((time) => time >= 0 && time <= film.samples.end);
}

/** From the episode's start to the last frame of its last step. */
export function rangeOf(film: Film): [number, number] {
  const { samples, cameras } = film;
  const lastFrame = cameras[0] ? timeOf(cameras[0], film, cameras[0].frames.starts.length - 1) : 0;
  return [Math.min(0, samples.times[0] ?? 0), Math.max(samples.end, Math.min(lastFrame, samples.end + samples.gap))];
}
