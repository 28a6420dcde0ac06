import { createStore } from "zustand";
import type { Refused } from "../run/reading";
import { explain, Stopped } from "../worker/engine";
import { arrivalOf, arrive } from "./arrival";
import type { Decisions } from "./decisions";
import { sameJson } from "./json";
import type { Place } from "./place";
import { carryOver } from "./restore";
import type { OpenRun, Source } from "./source";
import type { State, Store } from "./store";

/** The pause between looks. After a slow update it is as long as that took, so that the worker is free half the time. */
const PAUSE_MS = 200;

export interface WatchStatus {
  isStopped: boolean;
  /** Why the files as they are now cannot be shown. */
  trouble: Refused | null;
  /** When the run that is shown was read. */
  readAt: Date | null;
}

/** Refusals that more episodes will mend. */
export const lacksEpisodes = ({ problems }: Refused): boolean => problems[0]?.code === "no-test-episode";

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Whether every name that a place or an answer can hold means in `run` what it did before. */
function onlyGrew(before: OpenRun, run: OpenRun): boolean {
  const keeps = (key: "tasks" | "streams" | "allTasks" | "allStreams"): boolean => {
    const names = new Set(run[key]);
    return before[key].every((name) => names.has(name));
  };
  const lists = ["tasks", "streams", "allTasks", "allStreams"] as const;
  return lists.every(keeps) && sameJson(before.reading.monitors, run.reading.monitors);
}

/** A protocol or a threshold that has turned up changes the settings that the reader has left alone. */
function placeAfter(place: Place, before: OpenRun, run: OpenRun): Place {
  const { view, monitor, selection, settings } = onlyGrew(before, run) ? place : carryOver(place, before, run);
  const untouched = Object.entries(run.defaults).filter(([key, value]) => {
    const [was, now] = [before.defaults, settings].map((own) => own[key as keyof typeof own]);
    return sameJson(was, now) && !sameJson(was, value);
  });
  return { view, monitor, selection, settings: { ...settings, ...Object.fromEntries(untouched) } };
}

/** Follows one source while it is written, for as long as its worker lives. */
export class Watching {
  readonly status = createStore<WatchStatus>(() => ({
    isStopped: false,
    trouble: null,
    readAt: null,
  }));
  /** The version of the files that was last read, and why that was refused. */
  private read: { version: number; refused: Refused | null } = { version: -1, refused: null };
  private hasReadLast = false;

  constructor(
    private readonly workspace: Store,
    private readonly decisions: Decisions,
    private readonly source: Source,
  ) {}

  /** The files are then read once more, as any finished run's are. */
  setStopped = (isStopped: boolean): void => {
    this.hasReadLast = false;
    this.status.setState({ isStopped });
  };

  /** Waits until `open` gives a run, or a refusal that the user can answer. From then on it keeps the run up to date. */
  async begin(open: () => Promise<OpenRun | null>): Promise<OpenRun | null> {
    // A worker that never starts would otherwise look like a wait for the first episode.
    void this.source.engine.lateness().then((trouble) => trouble && this.status.setState({ trouble }));
    for (;;) {
      try {
        const version = await this.source.look(false);
        if (version !== this.read.version) {
          this.read = { version, refused: null };
          const run = await open();
          void this.follow();
          return run;
        }
      } catch (error) {
        if (!this.source.engine.alive) throw error;
        const trouble = explain(error);
        this.status.setState({ trouble });
        if (trouble.reading && !lacksEpisodes(trouble)) {
          void this.follow();
          throw error;
        }
      }
      await pause(PAUSE_MS);
    }
  }

  private async follow(): Promise<void> {
    for (let took = 0; this.source.engine.alive; ) {
      await pause(Math.max(PAUSE_MS, took));
      const started = performance.now();
      if (!this.hasReadLast && !this.workspace.state.loading) await this.update();
      took = performance.now() - started;
    }
  }

  private async update(): Promise<void> {
    const { isStopped } = this.status.getState();
    let version: number | undefined;
    try {
      version = await this.source.look(isStopped);
      if (version !== this.read.version) {
        if (!(await this.show())) return;
        this.read.version = version;
        this.caughtUp();
      }
      if (this.status.getState().trouble !== this.read.refused) this.status.setState({ trouble: this.read.refused });
    } catch (error) {
      if (error instanceof Stopped) return;
      const trouble = explain(error);
      if (version !== undefined) this.read = { version, refused: trouble };
      this.status.setState({ trouble });
    }
    this.hasReadLast = isStopped && this.status.getState().isStopped;
  }

  /** The newest files are shown, perhaps under another mapping than the one that was refused. */
  caughtUp(): void {
    this.read = { ...this.read, refused: null };
    this.status.setState({ trouble: null, readAt: new Date() });
  }

  /** With none chosen, Onsets shows the first failure. A new one must not take its place under the reviewer's hand. */
  private async holdReview(run: OpenRun): Promise<void> {
    const { workspace } = this;
    const isAdrift = (): boolean => workspace.state.view === "review" && !workspace.state.selection.episode;
    const episode = isAdrift() && (await run.ask("onsetReview", workspace.state.settings)).review?.current.key;
    if (episode && isAdrift()) workspace.set({ selection: { ...workspace.state.selection, episode } });
  }

  /** False if the user was doing something else with the files, or would rather keep what is shown. */
  private async show(): Promise<boolean> {
    const { workspace, source } = this;
    const { run: shown, refusal } = workspace.state;
    const before = shown?.source === source ? shown : null;
    // A question about a log's first rows may pass with more of them, unless its answer has been begun.
    if (!before && (refusal?.files?.source !== source || refusal.draft || refusal.previous)) return false;
    if (before) await this.holdReview(before);
    const found = (await source.open((before ?? source.link)?.mapping, false)) as OpenRun;
    // Under the same id, each figure stands until its next answer, and nothing is mounted anew.
    const run = before && onlyGrew(before, found) ? { ...found, id: before.id } : found;
    const isWanted = (): boolean => {
      const now = workspace.state;
      return now.run === shown && !now.loading && (before !== null || now.refusal === refusal);
    };
    const arrival = arrivalOf(run, shown, before !== null, null);
    const stay = (now: State) => {
      const { draft, mappingUnsaved, failure, awaited } = now;
      const kept = { draft, mappingUnsaved, failure, awaited, refusal: now.refusal };
      return { ...placeAfter(now, before as OpenRun, run), ...kept };
    };
    try {
      if (await arrive(workspace, this.decisions, { ...arrival, ...(before && { change: stay }), isWanted })) {
        // Work that was begun on the earlier reading, such as opening a video, goes on with the newest.
        if (before) before.ask = (...query) => (workspace.state.run ?? run).ask(...query);
        return true;
      }
      // Asked once whether to give up their work, the user is not asked again with every update.
      if (isWanted()) {
        this.hasReadLast = true;
        this.status.setState({ isStopped: true });
      }
      return false;
    } finally {
      if (workspace.state.run !== run) run.close();
    }
  }
}
