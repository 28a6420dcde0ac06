import type { Progress, SourceFile } from "../formats/source-file";
import type { Report } from "../report/report-types";
import type { Manifest } from "../run/manifest";
import type { Reading, Refused } from "../run/reading";
import { Engine, explain, Stopped } from "../worker/engine";
import { type Decisions, describeReview } from "./decisions";
import { merged } from "./json";
import type { Link } from "./link";
import type { Place } from "./place";
import { carryOver, restore } from "./restore";
import { type OpenRun, type Origin, Source } from "./source";
import type { RefusedLoad, Store } from "./store";

export type Trial = { report: Report; reading: Reading } | { refused: Refused };

/** Another mapping for files that were read before. */
interface Remapping {
  mapping: Manifest | undefined;
  /** The refusal that it answers. */
  previous?: RefusedLoad;
}

export const newOrigin = (files: SourceFile[], url: string | null): Origin => ({ id: `${Math.random()}`, files, url });

/** Sets the worker to the first figures while the page renders. Results then shares the answers, or their failure. */
function askForHeadline(run: OpenRun, { view, settings, monitor }: Place): void {
  if (view !== "results") return;
  void Promise.allSettled([
    run.ask("overview", settings),
    run.ask("ranking", settings, monitor),
    run.ask("operating", settings, monitor),
  ]);
}

/**
 * Opens runs. Each source has a worker of its own, which lives while the state names that source as open, loading
 * or refused. A run replaces the open one only once it is read in full, so a failure loses nothing.
 */
export class Runs {
  /** The local runs that were open here, by digest, so that Back can open them again. A file's handle costs nothing. */
  readonly visited = new Map<string, Origin>();
  private readonly sources = new Set<Source>();
  private spare: Engine | null = null;
  /** Stands for the newest load. An older one that finishes is dropped. */
  private newest: object | null = null;

  constructor(
    private readonly workspace: Store,
    private readonly decisions: Decisions,
  ) {
    workspace.store.subscribe(({ run, loading, refusal }) => {
      for (const source of this.sources) {
        if (source === run?.source || source === loading?.source || source === refusal?.files?.source) continue;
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
    const { draft, mappingUnsaved } = this.workspace.state;
    return mappingUnsaved || draft !== null || this.hasAnswers;
  }

  /** Starts a worker ahead of need, so that opening a run does not wait for one. */
  warmUp = (): void => {
    if (this.spare?.alive) return;
    this.spare = new Engine(this.workspace.host.startWorker);
    // Nothing depends on it, and a worker that died in it is replaced when it is taken.
    this.spare.call((api) => api.rehearse()).catch(() => {});
  };

  /** Thresholds that come with no logs are meant for the open run. */
  openFiles = async (files: SourceFile[]): Promise<boolean> => {
    const mayBeThresholds =
      this.workspace.state.run && files.length > 0 && files.every(({ path }) => /\.json$/i.test(path));
    if (mayBeThresholds && (await (await import("./added-thresholds")).areThresholds(files)))
      return this.addThresholds(files);
    return this.open(newOrigin(files, null), this.workspace.state.awaited);
  };

  /** Opens the run again with these threshold.json files among its own. */
  addThresholds = async (added: SourceFile[]): Promise<boolean> => {
    const { state } = this.workspace;
    if (!state.run) return false;
    const { files, link } = await (await import("./added-thresholds")).withThresholds(state.run, state, added);
    return this.open(newOrigin(files, null), link);
  };

  /** The URL may be relative to the page. */
  openUrl = (url: string, link: Link | null = null): Promise<boolean> => {
    const base = this.workspace.host.history.base();
    return this.open(newOrigin([], URL.canParse(url, base) ? new URL(url, base).href : url), link, url);
  };

  /** True if the run opened. */
  async open(origin: Origin, link: Link | null, url?: string): Promise<boolean> {
    const { files } = origin;
    const label = url ?? (files.length === 1 ? files[0].path : `${files.length} files`);
    return this.mayDropAnswers() && this.load(new Source(origin, this.takeEngine(), link), label);
  }

  /** Reads the open run's files under another run.json; with none, under their own. */
  remap = async (mapping: Manifest | undefined): Promise<boolean> => {
    const { run, draft } = this.workspace.state;
    const overrides = draft !== null && draft !== mapping;
    if (!run || !this.mayDropAnswers() || !this.workspace.mayDiscard([overrides && "changes to the mapping"]))
      return false;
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
    const { run } = this.workspace.state;
    if (run) this.load(new Source(run.source.origin, this.takeEngine(), run.source.link), run.name, run);
  };

  cancel = (): void => {
    const { loading } = this.workspace.state;
    this.newest = null;
    if (loading) this.workspace.set({ loading: null, note: `Opening ${loading.label} was cancelled.` });
  };

  dismissRefusal = (): void => {
    if (this.mayDropAnswers()) this.workspace.set({ refusal: null });
  };

  /** What the source would give under that mapping. Nothing that is shown changes. */
  async tryMapping(source: Source, mapping: Manifest): Promise<Trial> {
    try {
      const run = await source.load(mapping);
      const { state } = this.workspace;
      const { settings } = state.run?.source === source ? carryOver(state, state.run, run) : { settings: run.defaults };
      return { reading: run.reading, report: await run.ask("report", settings).finally(run.close) };
    } catch (error) {
      return { refused: explain(error) };
    }
  }

  /** Why these files would be refused, or null if they would open. */
  async tryFiles(files: SourceFile[]): Promise<Refused | null> {
    const source = new Source(newOrigin(files, null), this.takeEngine());
    const refused = source.load(undefined).then(() => null, explain);
    try {
      return (await source.engine.lateness()) ?? (await refused);
    } finally {
      source.engine.stop();
    }
  }

  closeAll(): void {
    this.newest = null;
    this.spare?.stop();
    this.workspace.set({ view: "start", run: null, loading: null, refusal: null });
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
    set({ loading: { source, label, progress: null }, stalled: null, note });
    source.engine.lateness().then(async (stalled) => {
      if (isWanted()) set({ stalled });
      await source.engine.started;
      if (isWanted()) set({ stalled: null });
    });
    let run: OpenRun | undefined;
    try {
      await source.prepare(onProgress);
      run = await source.open((remapping ?? source.link)?.mapping, onProgress);
      return await this.enter(run, remapping !== undefined, state.draft, isWanted);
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

  /** Puts the run in place of the open one, unless the user would rather keep the work that this would lose. */
  private async enter(
    run: OpenRun,
    remapped: boolean,
    draftAtStart: Manifest | null,
    isWanted: () => boolean,
  ): Promise<boolean> {
    const { workspace } = this;
    const { origin, link } = run.source;
    const before = workspace.state.run;
    const stays = remapped && before?.source.origin === origin;
    const linked = !stays && link ? restore(link, run) : null;
    const handover = await this.decisions.handOver(run, stays, linked?.settings.onsetEdits ?? null);
    const { state } = workspace;
    const lost = [
      !stays && (state.mappingUnsaved || state.draft !== null) && "the changed mapping (run.json)",
      handover.lost.length > 0 && describeReview(handover.lost),
    ];
    if (!isWanted() || !workspace.mayDiscard(lost)) return false;

    const fresh = { view: "results", monitor: run.monitors[0], selection: {}, settings: run.defaults } as const;
    const place = stays ? carryOver(state, before, run) : { linkWarnings: [], ...(linked ?? fresh) };
    const settings = { ...place.settings, onsetEdits: handover.edits };
    askForHeadline(run, { ...state, ...place, settings });
    const reopened = stays && before.source !== run.source;
    run.source.engine.onDeath = ({ message }) => workspace.set({ death: message });
    if (origin.url === null) this.visited.set(run.digest, origin);
    workspace.set({
      ...place,
      ...handover.state,
      settings,
      run,
      loading: null,
      refusal: null,
      awaited: null,
      failure: null,
      death: null,
      draft: reopened || (stays && state.draft !== draftAtStart) ? state.draft : null,
      mappingUnsaved: reopened ? state.mappingUnsaved : remapped && run.mapping !== undefined,
    });
    // A protocol that is locked has been saved, and was for the run that now opens.
    if (!stays && state.lockedProtocol) workspace.set({ protocolDraft: null, lockedProtocol: null });
    handover.finish();
    before?.close();
    return true;
  }
}
