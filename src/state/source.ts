import { sum } from "../basics/arrays";
import { isServed, WATCHED } from "../formats/served";
import type { SourceFile } from "../formats/source-file";
import { isVideo } from "../formats/video-files";
import type { Manifest } from "../run/manifest";
import type { Answers } from "../study/study";
import type { HeldStudy, OnProgress, OpenRequest } from "../worker/api";
import type { Engine } from "../worker/engine";
import type { StudyChanges, StudySummary } from "../worker/studies";
import type { RunSummary } from "../worker/summary";
import type { WatchedPlace } from "../worker/watch/folders";
import { type Held, held } from "./held";
import { sameJson } from "./json";
import { kindOfLink, type Link, type LinkedRun } from "./link";

/** Sending thousands in one message would hold up the page for half a second. */
const FILES_AT_ONCE = 250;
const MOST_SUITES = 30;
const SUITES_BYTES = 1e8;

/** Where a run comes from. */
export interface Origin {
  id: string;
  /** Empty until they are fetched from the URL. */
  files: SourceFile[];
  url: string | null;
  /** The run inside a one-file export. */
  embedded?: boolean;
  /** What the user said that the files are. */
  kind?: "run" | "study";
  /** A run that is followed while it is written. `files` are then only those that the user added. */
  watched?: { name: string; place: WatchedPlace };
  /** What was open when the user added files to it. */
  addedTo?: { origin: Origin; monitor: string; monitors: string[]; answers: Answers };
}

export const newOrigin = (files: SourceFile[], url: string | null): Origin => ({ id: `${Math.random()}`, files, url });

export type HeldRun = Held & RunSummary;

export interface OpenRun extends HeldRun {
  source: Source;
  url: string | null;
  digest: string;
  /** The run.json that stands in for the files' own. */
  mapping: Manifest | undefined;
  /** Its id in the study that it is part of. */
  member?: string;
}

export interface OpenStudy extends Held, StudySummary {
  source: Source;
  url: string | null;
  changes: StudyChanges;
  /** One of its runs, as it was read or else under that mapping. */
  openRun(member: string, mapping?: Manifest): Promise<OpenRun>;
  /** The answers in force, with this one for the run and for all of its shape. */
  answersWith(member: string, mapping: Manifest | undefined): Promise<Answers>;
}

type Identified = Pick<OpenRun, "id" | "source"> | null | undefined;

/** Ids count within one worker. A study that is filling in is a new object with each run, but the same study. */
export const isSame = (a: Identified, b: Identified): boolean => a?.id === b?.id && a?.source === b?.source;

/** What a link says of what is open. */
export function linkedOf({ run, study }: { run: OpenRun | null; study: OpenStudy | null }): LinkedRun | null {
  if (!study) return run;
  return { url: study.url, digest: study.digest, mapping: undefined, study: study.changes, member: run?.member };
}

/** A run's files in a worker, which can be read under one mapping after another. */
export class Source {
  private localDigest: Promise<string> | null = null;
  private sent: Promise<void> | null = null;
  /** Loads take turns, since they share the parsed tables. */
  private lastLoad: Promise<unknown> = Promise.resolve();

  constructor(
    readonly origin: Origin,
    readonly engine: Engine,
    /** The link that led here. One that turns out to be of other local files is dropped. */
    public link: Link | null = null,
  ) {}

  /** Brings the files into the worker, once. */
  prepare(onProgress?: OnProgress): Promise<void> {
    this.sent ??= this.send(onProgress);
    return this.sent;
  }

  /**
   * Null if the files are a study, which only a first reading may find. A link with a digest, or an exported page, is
   * its author's statement: the run opens in spite of a question.
   */
  async open(mapping: Manifest | undefined, isFirst: boolean, onProgress?: OnProgress): Promise<OpenRun | null> {
    const { engine, link, origin } = this;
    const kind = isFirst && !origin.watched ? ((link && kindOfLink(link)) ?? origin.kind ?? "either") : "run";
    if (kind === "study" && link?.study?.labels) return null;
    const isOwn = origin.watched || isServed(origin.url);
    const stated = !isOwn && Boolean(origin.embedded || link?.digest) && sameJson(mapping, link?.mapping);
    const found = await this.read(
      { manifest: mapping, published: stated, as: kind === "run" ? undefined : kind },
      onProgress,
    );
    if (!found) return null;
    let run = found;
    const digest = await (this.localDigest ?? engine.call((api) => api.digest(found.id)));
    if (stated && !origin.embedded && digest !== link?.digest) {
      run.close();
      run = await this.load(mapping, onProgress);
    }
    return { ...run, source: this, url: origin.url, digest, mapping };
  }

  load = (manifest: Manifest | undefined, onProgress?: OnProgress): Promise<HeldRun> =>
    this.read({ manifest, published: false }, onProgress) as Promise<HeldRun>;

  /** Catches up with a watched run's files, and gives their version. */
  look(hasEnded: boolean): Promise<number> {
    const { id, watched } = this.origin;
    return this.inTurn(() => this.engine.call((api) => api.look(id, watched?.place as WatchedPlace, hasEnded)));
  }

  /** `onArrival` gets the study so far, as its runs arrive. */
  async openStudy(changes: StudyChanges, onArrival: (study: OpenStudy) => void): Promise<OpenStudy> {
    const { engine, origin } = this;
    const local = await this.localDigest;
    const opened = (summary: HeldStudy): OpenStudy => {
      const digest = local ?? summary.digest;
      const openRun = async (member: string, trial?: Manifest): Promise<OpenRun> => {
        const run = held(engine, await engine.call((api) => api.runOfStudy(origin.id, summary.id, member, trial)));
        const mapping = Object.hasOwn(changes.answers, member) ? changes.answers[member] : undefined;
        return { ...run, source: this, url: origin.url, digest: digest ?? "", mapping, member };
      };
      const answersWith: OpenStudy["answersWith"] = (member, mapping) =>
        engine.call((api) => api.answersWith(summary.id, changes.answers, member, mapping));
      return { ...held(engine, summary), source: this, url: origin.url, digest, changes, openRun, answersWith };
    };
    // Reports travel on a channel of their own, so one may come after the end.
    let isWhole = false;
    const whole = await this.inTurn(() =>
      engine.call(
        (api, report) => api.loadStudy(origin.id, changes, local === null, report),
        (summary: HeldStudy) => isWhole || onArrival(opened(summary)),
      ),
    );
    isWhole = true;
    return opened(whole);
  }

  /** Finding out reads one of the files again, which only a few files of a moderate size are worth. */
  async holdsSuites(run: number): Promise<boolean> {
    const { id, files, kind, watched } = this.origin;
    const isWorthIt =
      files.length > 1 && files.length <= MOST_SUITES && sum(files, ({ blob }) => blob.size) <= SUITES_BYTES;
    return isWorthIt && !kind && !watched && this.inTurn(() => this.engine.call((api) => api.holdsSuites(id, run)));
  }

  private inTurn<T>(load: () => Promise<T>): Promise<T> {
    const loading = Promise.all([this.prepare(), this.lastLoad, this.engine.started]).then(load);
    this.lastLoad = Promise.allSettled([loading]).then(() => {});
    return loading;
  }

  private async read(request: OpenRequest, onProgress?: OnProgress): Promise<HeldRun | null> {
    const { engine, origin } = this;
    const summary = await this.inTurn(() =>
      engine.call((api, progress) => api.load(origin.id, request, progress), onProgress),
    );
    return summary && held(engine, summary);
  }

  private async send(onProgress?: OnProgress): Promise<void> {
    const { engine, origin, link } = this;
    const { id, url, watched } = origin;
    if (url !== null && !watched && origin.files.length === 0) {
      origin.files = await engine.call((api, progress) => api.fetch(url, progress), onProgress);
    }
    const videos = origin.files.filter(({ path }) => isVideo(path));
    const files = origin.files.filter(({ path }) => !isVideo(path));
    if (videos.length > 0) void Promise.allSettled([engine.lendVideos(id, videos)]);
    let added: Promise<unknown> | undefined;
    for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
      await added;
      added = engine.call((api) => api.add(id, files.slice(at, at + FILES_AT_ONCE)));
    }
    // Files that keep changing can be known only by their place.
    if (watched) this.localDigest = Promise.resolve(WATCHED + watched.name);
    else if (url === null) this.localDigest = engine.call((api) => api.sampleDigest(id));
    // The worker takes calls in order, so the load need not wait for these. If they fail, so does it.
    void Promise.allSettled([added, this.localDigest]);
    if (url !== null || !link?.digest || link.digest === (await this.localDigest)) return;
    this.link = origin.embedded ? { ...link, mapping: undefined } : null;
  }
}
