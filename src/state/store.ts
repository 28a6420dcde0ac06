import { createStore } from "zustand";
import type { Renaming } from "../export/anonymous/kinds";
import type { Progress, SourceFile } from "../formats/source-file";
import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import type { Protocol } from "../protocol/schema";
import type { OnsetEdit } from "../run/episodes";
import type { Manifest } from "../run/manifest";
import type { Reading, Refused } from "../run/reading";
import type { StudyManifest } from "../run/study-file";
import { explain, Stopped, type WorkerPort } from "../worker/engine";
import type { StoredDecision, StoredItem } from "../worker/queries";
import { isOfStudy, type QueryArgument, type QueryName, type QueryResult } from "../worker/query-settings";
import type { Link } from "./link";
import type { Place } from "./place";
import type { Draft } from "./protocol-draft";
import type { OpenRun, OpenStudy, Origin, Source } from "./source";

export interface HostHistory {
  /** The page's URL, without its fragment. */
  base(): string;
  /** The fragment, without its "#". */
  read(): string;
  write(fragment: string, how: "push" | "replace"): void;
  /** Reports a move to another entry, and whether that is one which `write` made. Returns the way to stop. */
  listen(onMove: (visited: boolean) => void): () => void;
}

export interface HostStorage {
  read(): StoredItem[];
  /** Null removes the item. False if storage is full or blocked. */
  write(name: string, text: string | null): boolean;
}

/** All that a workspace needs from its surroundings. */
export interface Host {
  history: HostHistory;
  storage: HostStorage;
  confirm(question: string): boolean;
  startWorker(): WorkerPort;
}

/** A load that failed. The open run, if any, is another one or another mapping. */
export interface RefusedLoad {
  refused: Refused;
  /** The files and how far they were read, if another mapping could open them. */
  files: { source: Source; reading: Reading } | null;
  /** The user's changes to their mapping. */
  draft: Manifest | null;
  /** The refusal that was answered last. */
  previous: RefusedLoad | null;
}

export interface State extends Place {
  /** In a study, the run that is being looked into; null while the study is shown as a whole. */
  run: OpenRun | null;
  study: OpenStudy | null;
  /** Files that were dropped on what is open, until the user says what they are. */
  offered: SourceFile[] | null;
  loading: { source: Source; label: string; progress: Progress | null } | null;
  /** Why that load has not begun: its worker is late. */
  stalled: Refused | null;
  refusal: RefusedLoad | null;
  /** A link to local files, which applies once the same files are chosen. */
  awaited: Link | null;
  /** What a link's reader must acknowledge before any figure is shown. */
  linkWarnings: string[];
  /** Why the last action, such as an export, failed. */
  failure: Refused | null;
  /** Something harmless that happened, such as a cancelled load. */
  note: string | null;
  /** Why the open run's worker is gone. */
  death: string | null;

  /** Changes to the open run's mapping that are not applied yet. */
  draft: Manifest | null;
  mappingUnsaved: boolean;
  /** The same for a study's labels. */
  labelsDraft: StudyManifest | null;
  labelsUnsaved: boolean;
  /** The onset edits as they were last downloaded. */
  downloaded: OnsetEdit[];
  /** Stored decisions on this run that a link keeps out of force. */
  leftovers: StoredDecision[];
  storageFailed: boolean;
  /** The protocol for the next run. It outlives views and runs. */
  protocolDraft: Draft | null;
  lockedProtocol: Protocol | null;
  /** Null unless what is saved for others is to be anonymous. It outlives runs, so that none is saved by name in error. */
  blind: Renaming | null;
}

export interface Activity {
  /** How many queries on screen wait for an answer, and how many of those still show an older one. */
  waiting: number;
  behind: number;
  /** How many parts of the view are put off. */
  deferred: number;
  /** Rises whenever a wait ends. */
  answered: number;
  failed: Refused[];
}

/** What answers the query. A run by itself is a study of one benchmark. */
export const askedOf = (name: QueryName, { run, study }: State): OpenRun | OpenStudy | null =>
  isOfStudy(name) ? (study ?? run) : run;

/** A workspace's state, and what all of its parts do with it. */
export class Store {
  readonly store = createStore<State>(() => ({
    view: "start",
    monitor: "",
    selection: {},
    settings: DEFAULT_SETTINGS,
    run: null,
    study: null,
    offered: null,
    loading: null,
    stalled: null,
    refusal: null,
    awaited: null,
    linkWarnings: [],
    failure: null,
    note: null,
    death: null,
    draft: null,
    mappingUnsaved: false,
    labelsDraft: null,
    labelsUnsaved: false,
    downloaded: [],
    leftovers: [],
    storageFailed: false,
    protocolDraft: null,
    lockedProtocol: null,
    blind: null,
  }));
  /** A store of its own, since it changes several times in each frame of a drag. */
  readonly activity = createStore<Activity>(() => ({ waiting: 0, behind: 0, deferred: 0, answered: 0, failed: [] }));
  readonly set = this.store.setState;
  /** The local files that were open here, by digest, so that Back can open them again. A file's handle costs nothing. */
  readonly visited = new Map<string, Origin>();

  constructor(readonly host: Host) {}

  get state(): State {
    return this.store.getState();
  }

  changeSettings = (change: Partial<Settings>): void => this.set({ settings: { ...this.state.settings, ...change } });

  /** Asks what is open, under the settings in force. */
  ask = <Name extends QueryName>(name: Name, argument?: QueryArgument<Name>): Promise<QueryResult<Name>> => {
    const asked = askedOf(name, this.state);
    return asked ? asked.ask(name, this.state.settings, argument) : Promise.reject(new Error("No run is open."));
  };

  /** Does what the user asked for; if that fails, the page says why. */
  attempt = async (action: () => unknown): Promise<void> => {
    if (this.state.failure) this.set({ failure: null });
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Stopped)) this.set({ failure: explain(error) });
    }
  };

  /** Asks first, if there is any work to lose. */
  mayDiscard(work: (string | false)[]): boolean {
    const named = work.filter(Boolean);
    return named.length === 0 || this.host.confirm(`Not saved yet: ${named.join("; ")}. Go on and discard?`);
  }
}
