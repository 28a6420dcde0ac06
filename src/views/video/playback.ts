import { createStore } from "zustand";
import { countBelow, countUpTo } from "../../basics/arrays";
import { Refusal } from "../../formats/refusal";
import type { EpisodeKey } from "../../run/episodes";
import { Lane } from "../../state/lane";
import type { OpenRun } from "../../state/source";
import { frameAt } from "../../videos/alignment";
import type { Take } from "../../videos/footage";
import { sourceOf } from "../../videos/source";
import { type Camera, type Film, filmOf, frameOf, homeOf, rangeOf, stopsOf, timeOf } from "./cameras";
import { middleOf, paint, Reel } from "./reel";

/** Seconds by which another camera may run apart from the first before it is set right. */
const DRIFT = 0.15;

export interface PlaybackState {
  /** The last episode's stays while the next one's loads, so that the page keeps its shape. */
  film: Film | null;
  loading: boolean;
  /** The times that the slider stops at. */
  stops: ArrayLike<number>;
  time: number;
  playing: boolean;
  /** Whether every canvas holds the playhead's frame. */
  drawn: boolean;
}

export const NO_FILM: PlaybackState = { film: null, loading: false, stops: [], time: 0, playing: false, drawn: false };

/** Whether the episode has a video that plays. */
export const showsVideo = ({ film }: PlaybackState): boolean => Boolean(film?.cameras.length);

/** One playhead, and the videos that follow it. */
export class Playback {
  readonly store = createStore<PlaybackState>(() => ({ ...NO_FILM, loading: true }));
  /** By camera. */
  readonly canvases: (HTMLCanvasElement | null)[] = [];
  slider: HTMLElement | null = null;
  speed = 1;
  private readonly set = this.store.setState;
  /** Only the shown episode's files are open. */
  private readonly reels = new Map<string, Promise<Reel>>();
  private readonly drawing = new Lane();
  private newest: object | null = null;
  private ticker = 0;

  /** `onRest` is told where the user has left the playhead. */
  constructor(private readonly onRest: (time: number) => void) {}

  get state(): PlaybackState {
    return this.store.getState();
  }

  /** Null while one loads, or if it has no video that plays. */
  get film(): Film | null {
    const { film, loading } = this.state;
    return loading || !film?.cameras.length ? null : film;
  }

  /** `start` is asked for once the videos are open. */
  async load(run: OpenRun, key: EpisodeKey, start: () => number | undefined): Promise<void> {
    const load = {};
    this.newest = load;
    this.halt();
    this.set({ loading: true, drawn: false });
    for (const canvas of this.canvases) if (canvas) paint(canvas, null, null);
    const footage = await run.ask("episodeFootage", {}, key);
    if (this.newest !== load) return;
    this.closeReels(footage.takes);
    const film = await filmOf(run, footage, (take) => this.reelOf(take, run));
    if (this.newest !== load) return;
    const stops = stopsOf(film);
    this.set({ film, stops, loading: false });
    this.move(start());
  }

  close(): void {
    this.newest = null;
    this.halt();
    this.closeReels([]);
  }

  /** Without telling anyone, as when a link moves it. By default to the first sample. */
  move(time = this.state.stops[0] ?? 0): void {
    const { film } = this;
    if (!film) return;
    const [first, last] = rangeOf(film);
    this.halt();
    this.set({ time: Math.max(first, Math.min(last, time)) });
    this.redraw();
  }

  seek = (time: number): void => {
    if (!this.film) return;
    this.move(time);
    this.onRest(this.state.time);
  };

  /** So that the keys go on working after a click. It waits, since the click itself moves the focus. */
  focus = (): void => void requestAnimationFrame(() => this.slider?.focus({ preventScroll: true }));

  seekNear = (time: number): void => {
    this.focus();
    const { stops } = this.state;
    const next = countBelow(stops, time);
    const near = [stops[next - 1], stops[next] ?? this.film?.samples.end].filter((stop) => stop !== undefined);
    this.seek(near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0] ?? time);
  };

  step = (samples: number): void => {
    const { stops, time } = this.state;
    const from = samples > 0 ? countUpTo(stops, time) - 1 : countBelow(stops, time);
    const stop = stops[Math.max(0, Math.min(stops.length - 1, from + samples))] ?? time;
    this.seek(samples > 0 ? Math.max(time, stop) : Math.min(time, stop));
  };

  stepFrames = (frames: number): void => {
    const { film } = this;
    if (!film) return;
    const [camera] = film.cameras;
    const frame = frameAt(camera.alignment, film.samples, camera.frames, this.state.time) + frames;
    this.seek(timeOf(camera, film, Math.max(0, Math.min(camera.frames.starts.length - 1, frame))));
  };

  toggle = (): void => {
    const { film } = this;
    const { playing, time } = this.state;
    if (!film || playing) this.seek(time);
    else {
      const [camera] = film.cameras;
      const frame = frameOf(camera, film, time);
      const isOver = frame === null || frame === camera.frames.starts.length - 1 || time >= rangeOf(film)[1];
      if (isOver) this.move(Math.max(this.state.stops[0] ?? 0, timeOf(camera, film, 0)));
      this.set({ playing: true });
      this.redraw();
    }
  };

  /** Brings every video to the playhead, and from there plays them if that is wanted. */
  redraw = (): void => {
    this.set({ drawn: false });
    this.drawing.submit(async () => {
      const { film } = this;
      const { time } = this.state;
      if (!film) return;
      const failures = await Promise.all(film.cameras.map((_, c) => this.draw(film, c, time).catch((error) => error)));
      if (this.film !== film) return;
      const broken = failures.findIndex(Boolean);
      if (broken >= 0) return this.drop(film, broken, failures[broken]);
      if (this.state.time !== time) return;
      this.set({ drawn: true });
      if (this.state.playing) this.play(film);
    });
  };

  private async draw(film: Film, c: number, time: number): Promise<void> {
    const camera = film.cameras[c];
    const frame = frameOf(camera, film, time);
    if (frame !== null) await camera.reel.seek(camera.frames, frame);
    const canvas = this.canvases[c];
    if (canvas && this.film === film) paint(canvas, camera.reel.video, frame);
  }

  /** A file may be damaged further in than its first frame. */
  private drop(film: Film, broken: number, error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    const cameras = film.cameras.filter((_, c) => c !== broken);
    this.set({ film: { ...film, cameras, problems: [...film.problems, ...error.problems] }, playing: false });
    this.redraw();
  }

  /** The first camera is the clock, so the playhead is never ahead of the frame that shows. */
  private play(film: Film): void {
    const [lead] = film.cameras;
    const last = rangeOf(film)[1];
    const tick = (): void => {
      const { starts, period } = lead.frames;
      const { currentTime, ended, error } = lead.reel.video;
      const frame = Math.max(0, countUpTo(starts, currentTime) - 1);
      const time = timeOf(lead, film, frame);
      // In a shared file, the next frame is another episode's.
      const isOver = ended || currentTime >= starts[starts.length - 1] - period / 2 || time >= last;
      if (isOver || error) this.seek(error ? time : Math.min(last, timeOf(lead, film, starts.length - 1)));
      else {
        for (const [c, camera] of film.cameras.entries()) this.follow(camera, frameOf(camera, film, time), c);
        this.set({ time });
        this.ticker = requestAnimationFrame(tick);
      }
    };
    cancelAnimationFrame(this.ticker);
    tick();
  }

  private follow({ reel: { video }, frames }: Camera, frame: number | null, c: number): void {
    const { speed } = this;
    const canvas = this.canvases[c];
    if (frame === null) video.pause();
    else if (!video.seeking) {
      const wanted = middleOf(frames, frame);
      if (c > 0 && Math.abs(video.currentTime - wanted) > frames.period + DRIFT * speed) video.currentTime = wanted;
      video.playbackRate = speed;
      // It is rejected when a pause overtakes it.
      if (video.paused && !video.ended) void Promise.allSettled([video.play()]);
    }
    const isOwn = !video.seeking && video.currentTime < frames.starts[frames.starts.length - 1];
    if (canvas && (isOwn || frame === null)) paint(canvas, video, frame);
  }

  private halt(): void {
    if (!this.state.playing) return;
    cancelAnimationFrame(this.ticker);
    for (const { reel } of this.state.film?.cameras ?? []) reel.video.pause();
    this.set({ playing: false });
  }

  /** Episodes that share a file share its reel. */
  private reelOf(take: Take, run: OpenRun): Promise<Reel> {
    const reel = this.reels.get(take.path) ?? sourceOf(take, homeOf(run)).then((source) => new Reel(take.path, source));
    this.reels.set(take.path, reel);
    return reel;
  }

  private closeReels(kept: Take[]): void {
    for (const [path, opening] of this.reels) {
      if (kept.some((take) => take.path === path)) continue;
      this.reels.delete(path);
      void Promise.allSettled([opening.then((reel) => reel.close())]);
    }
  }
}
