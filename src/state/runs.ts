import { watchedName } from "../formats/served";
import type { Progress, SourceFile } from "../formats/source-file";
import type { Report } from "../report/report-types";
import type { Manifest } from "../run/manifest";
import type { Reading, Refused } from "../run/reading";
import { Engine, explain, Stopped } from "../worker/engine";
import { arrivalOf, arrive } from "./arrival";
import type { Decisions } from "./decisions";
import { merged } from "./json";
import { type Link, readLink, writeLink } from "./link";
import { carryOver } from "./restore";
import { linkedOf, newOrigin, type OpenRun, type Origin, Source } from "./source";
import type { RefusedLoad, Store } from "./store";
import type { Studies } from "./studies";
import { Watching } from "./watching";

export type Trial = { report: Report; reading: Reading } | { refused: Refused };

/** Another mapping for files that were read before. */
interface Remapping {
  mapping: Manifest | undefined;
  /** The refusal that it answers. */
  previous?: RefusedLoad;
}

export const labelOf = (files: SourceFile[]): string => (files.length === 1 ? files[0].path : `${files.length} files`);

/**
 * Opens runs. Each source has a worker of its own, which lives while the state names that source as open, loading
 * or refused. A run replaces the open one only once it is read in full, so a failure loses nothing.
 */
export class Runs {
  private readonly sources = new Set<Source>();
  private readonly watched = new WeakMap<Source, Watching>();
  private spare: Engine | null = null;
  /** Stands for the newest load. An older one that finishes is dropped. */
  private newest: object | null = null;

  constructor(
    private readonly workspace: Store,
    private readonly decisions: Decisions,
    private readonly studies: Studies,
  ) {
    workspace.store.subscribe(({ run, study, loading, refusal }) => {
      for (const source of this.sources) {
        if ([run, study, loading, refusal?.files].some((holder) => holder?.source === source)) continue;
        source.engine.stop();
        this.sources.delete(source);
      }
    });
  }

  /** Whether the user has worked on the mapping of refused files, other than the open run's. */
  get hasAnswers(): boolean {
    const { refusal, run } = this.workspace.state;
    if (!refusal?.files || refusal.files.source === run?.source) return false;
    return refusal.previous !== null || refusal.draft !== null;
  }

  get hasUnsavedMapping(): boolean {
    const { draft, mappingUnsaved, labelsDraft, labelsUnsaved } = this.workspace.state;
    return mappingUnsaved || draft !== null || labelsUnsaved || labelsDraft !== null || this.hasAnswers;
  }

  /** Only for a source whose origin is watched. */
  watchingOf = (source: Source): Watching => this.watched.get(source) as Watching;

  /** Starts a worker ahead of need, so that opening a run does not wait for one. */
  warmUp = (): void => {
    if (this.spare?.alive) return;
    this.spare = new Engine(this.workspace.host.startWorker);
    // Nothing depends on it, and a worker that died in it is replaced when it is taken.
    this.spare.call((api) => api.rehearse()).catch(() => {});
    // The first look at storage waits for the browser's main process, and each run's arrival takes one.
    this.spare.started.then(() => this.workspace.host.storage.read());
  };

  /** Opens the same files as one run where they were taken for a study, or the other way round. */
  openAs = (kind: "run" | "study", { files, url, embedded }: Origin): Promise<boolean> =>
    this.open({ ...newOrigin(files, url), embedded, kind }, null);

  /** The URL may be relative to the page. */
  openUrl = (url: string, link: Link | null = null): Promise<boolean> => {
    const base = this.workspace.host.history.base();
    const whole = URL.canParse(url, base) ? new URL(url, base).href : url;
    const name = watchedName(whole);
    return this.open({ ...newOrigin([], whole), ...(name && { watched: { name, place: whole } }) }, link, url);
  };

  watchFolder = (folder: FileSystemDirectoryHandle): Promise<boolean> =>
    this.open({ ...newOrigin([], null), watched: { name: folder.name, place: folder } }, this.workspace.state.awaited);

  /** True if the run opened. */
  async open(origin: Origin, link: Link | null, url?: string): Promise<boolean> {
    return (
      this.mayDropAnswers() &&
      this.load(new Source(origin, this.takeEngine(), link), origin.watched?.name ?? url ?? labelOf(origin.files))
    );
  }

  /** Reads the open run's files under another run.json; with none, under their own. */
  remap = async (mapping: Manifest | undefined): Promise<boolean> => {
    const { run, draft } = this.workspace.state;
    const overrides = draft !== null && draft !== mapping;
    if (!run || !this.mayDropAnswers() || !this.workspace.mayDiscard([overrides && "changes to the mapping"]))
      return false;
    if (run.member !== undefined) return this.studies.answer(run.member, mapping);
    return this.load(run.source, "the new mapping", { mapping });
  };

  /** Reads the refused files under another run.json. Changes that were made in their editor meanwhile are kept. */
  answer = async (answer: Manifest): Promise<boolean> => {
    const { refusal: previous, run, draft: openDraft } = this.workspace.state;
    if (!previous?.files) return false;
    const { source, reading } = previous.files;
    const draft = source === run?.source ? openDraft : previous.draft;
    const mapping = draft ? (merged(reading.manifest, draft, answer) as Manifest) : answer;
    return this.load(source, "the new mapping", { mapping, previous });
  };

  /** Opens the same run and place in a new worker, after one has died or hung. */
  reopen = (): void => {
    const { run, study, view, monitor, selection, settings } = this.workspace.state;
    if (study) {
      const linked = linkedOf(this.workspace.state);
      const link = readLink(writeLink(linked, { view, monitor, selection, settings }));
      this.load(new Source(study.source.origin, this.takeEngine(), { ...link, visited: true }), study.plan.name);
    } else if (run) this.load(new Source(run.source.origin, this.takeEngine(), run.source.link), run.name, run);
  };

  cancel = (): void => {
    const { loading } = this.workspace.state;
    this.newest = null;
    if (loading) this.workspace.set({ loading: null, note: `Opening ${loading.label} was cancelled.` });
  };

  dismissRefusal = (): void => {
    if (this.mayDropAnswers()) this.workspace.set({ refusal: null });
  };

  /** What the source, or that run of the open study, would give under that mapping. Nothing that is shown changes. */
  async tryMapping(source: Source, mapping: Manifest, member?: string): Promise<Trial> {
    try {
      const { study } = this.workspace.state;
      const run = await (study && member !== undefined ? study.openRun(member, mapping) : source.load(mapping));
      const { state } = this.workspace;
      const { settings } = state.run?.source === source ? carryOver(state, state.run, run) : { settings: run.defaults };
      return { reading: run.reading, report: await run.ask("report", settings).finally(run.close) };
    } catch (error) {
      return { refused: explain(error) };
    }
  }

  closeAll(): void {
    this.newest = null;
    this.spare?.stop();
    this.workspace.set({ view: "start", run: null, study: null, loading: null, refusal: null });
  }

  private takeEngine(): Engine {
    const engine = this.spare?.alive ? this.spare : new Engine(this.workspace.host.startWorker);
    this.spare = null;
    return engine;
  }

  private mayDropAnswers(): boolean {
    return this.workspace.mayDiscard([this.hasAnswers && "your mapping of the refused files"]);
  }

  private async load(source: Source, label: string, remapping?: Remapping): Promise<boolean> {
    const { set, state } = this.workspace;
    const load = {};
    this.newest = load;
    const isWanted = (): boolean => this.newest === load;
    const onProgress = (progress: Progress): void => {
      if (isWanted()) set({ loading: { source, label, progress } });
    };
    const overtaken = state.loading && state.loading.source !== source;
    const note = overtaken ? `Opening ${state.loading?.label} was cancelled in favour of ${label}.` : null;
    this.sources.add(source);
    const watching =
      source.origin.watched && !this.watched.has(source) && new Watching(this.workspace, this.decisions, source);
    if (watching) this.watched.set(source, watching);
    set({ loading: { source, label, progress: null }, stalled: null, note });
    source.engine.lateness().then(async (stalled) => {
      if (isWanted()) set({ stalled });
      await source.engine.started;
      if (isWanted()) set({ stalled: null });
    });
    let run: OpenRun | null | undefined;
    try {
      await source.prepare(onProgress);
      const open = () => source.open((remapping ?? source.link)?.mapping, !remapping, onProgress);
      run = await (watching ? watching.begin(open) : open());
      if (!run) return await this.studies.open(source, isWanted, onProgress);
      const arrival = arrivalOf(run, this.workspace.state.run, remapping !== undefined, state.draft);
      const arrived = await arrive(this.workspace, this.decisions, { ...arrival, isWanted });
      if (arrived) this.watched.get(source)?.caughtUp();
      return arrived;
    } catch (error) {
      if (isWanted() && !(error instanceof Stopped)) this.refuse(source, explain(error), remapping);
      return false;
    } finally {
      if (run !== this.workspace.state.run) run?.close();
      if (isWanted()) {
        this.newest = null;
        set({ loading: null });
      }
    }
  }

  private refuse(source: Source, refused: Refused, { mapping, previous }: Partial<Remapping> = {}): void {
    const reading = refused.reading ?? previous?.files?.reading;
    // The mapping that failed stays in its editor, so dismissing the refusal loses none of it.
    const draft = mapping ?? null;
    const isOpen = source === this.workspace.state.run?.source;
    if (isOpen && draft) this.workspace.set({ draft });
    const files = reading ? { source, reading } : null;
    this.workspace.set({
      refusal: { refused, files, draft: refused.reading ? null : draft, previous: previous ?? null },
    });
  }
}
