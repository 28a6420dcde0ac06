import type { SourceFile } from "../formats/source-file";
import type { Manifest } from "../run/manifest";
import type { OnProgress } from "../worker/api";
import type { Engine } from "../worker/engine";
import {
  type QueryArgument,
  type QueryName,
  type QueryResult,
  type QuerySettings,
  settingsFor,
} from "../worker/query-settings";
import type { RunSummary } from "../worker/summary";
import { sameJson } from "./json";
import type { Link } from "./link";

/** Sending thousands in one message would hold up the page for half a second. */
const FILES_AT_ONCE = 250;

/** Where a run comes from. */
export interface Origin {
  id: string;
  /** Empty until they are fetched from the URL. */
  files: SourceFile[];
  url: string | null;
  /** The run inside a one-file export. */
  embedded?: boolean;
}

/** A run that a worker holds. */
export interface HeldRun extends RunSummary {
  id: number;
  ask<Name extends QueryName>(
    name: Name,
    settings: QuerySettings<Name>,
    argument?: QueryArgument<Name>,
  ): Promise<QueryResult<Name>>;
  close(): void;
}

export interface OpenRun extends HeldRun {
  source: Source;
  url: string | null;
  digest: string;
  /** The run.json that stands in for the files' own. */
  mapping: Manifest | undefined;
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

  /** A link with a digest, or an exported page, is its author's statement: the run opens in spite of a question. */
  async open(mapping: Manifest | undefined, onProgress: OnProgress): Promise<OpenRun> {
    const { engine, link, origin } = this;
    const stated = Boolean(origin.embedded || link?.digest) && sameJson(mapping, link?.mapping);
    let run = await this.load(mapping, stated, onProgress);
    const digest = await (this.localDigest ?? engine.call((api) => api.digest(run.id)));
    if (stated && !origin.embedded && digest !== link?.digest) {
      run.close();
      run = await this.load(mapping, false, onProgress);
    }
    return { ...run, source: this, url: origin.url, digest, mapping };
  }

  async load(manifest: Manifest | undefined, published = false, onProgress?: OnProgress): Promise<HeldRun> {
    const { engine, origin } = this;
    const loading = Promise.all([this.prepare(), this.lastLoad, engine.started]).then(() =>
      engine.call((api, progress) => api.load(origin.id, { manifest, published }, progress), onProgress),
    );
    this.lastLoad = Promise.allSettled([loading]);
    const summary = await loading;
    // Two parts of the page that ask the same at once share one answer.
    const asking = new Map<string, Promise<unknown>>();
    return {
      ...summary,
      ask(name, settings, argument) {
        const used = settingsFor(name, settings);
        const key = JSON.stringify([name, used, argument]);
        const send = () => engine.call((api) => api.query(summary.id, name, used, argument));
        if (!asking.has(key))
          asking.set(
            key,
            send().finally(() => asking.delete(key)),
          );
        return asking.get(key) as never;
      },
      // A worker that is gone holds nothing.
      close: () => void Promise.allSettled([engine.call((api) => api.close(summary.id))]),
    };
  }

  private async send(onProgress?: OnProgress): Promise<void> {
    const { engine, origin, link } = this;
    const { id, url } = origin;
    if (url !== null && origin.files.length === 0) {
      origin.files = await engine.call((api, progress) => api.fetch(url, progress), onProgress);
    }
    let added: Promise<unknown> | undefined;
    for (let at = 0; at < origin.files.length; at += FILES_AT_ONCE) {
      await added;
      added = engine.call((api) => api.add(id, origin.files.slice(at, at + FILES_AT_ONCE)));
    }
    if (url === null) this.localDigest = engine.call((api) => api.sampleDigest(id));
    // The worker takes calls in order, so the load need not wait for these. If they fail, so does it.
    void Promise.allSettled([added, this.localDigest]);
    if (url !== null || !link?.digest || link.digest === (await this.localDigest)) return;
    this.link = origin.embedded ? { ...link, mapping: undefined } : null;
  }
}
