import { create } from "zustand";
import type { Progress, SourceFile } from "../formats/source-file";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import type { Engine } from "../worker/engine";
import type { RunSummary } from "../worker/summary";
import type { Place } from "./place";

/** Where a run comes from. It stays the same object while the run is remapped or reopened. */
export interface Source {
  id: string;
  files: SourceFile[];
  url: string | null;
}

export interface OpenRun extends RunSummary, Omit<Source, "id"> {
  /** New with every load. */
  id: number;
  source: Source;
  engine: Engine;
  /** Of the files; known for runs at a URL, whose links carry it. */
  digest: string | null;
  /** The run.json that stands in for the files' own. */
  mapping: Manifest | undefined;
  remapped: boolean;
}

export interface State extends Place {
  run: OpenRun | null;
  loading: { label: string; progress: Progress | null } | null;
  /** Why the last load failed. The open run, if any, is another one or another mapping. */
  refusal: Refused | null;
  refusedSource: Source | null;
  /** Why the last action, such as an export, failed. */
  failure: Refused | null;
  /** Something harmless that happened, such as a cancelled load. */
  note: string | null;
  /** Why the open run's worker is gone. */
  death: string | null;
  /** What a link's reader must acknowledge before any figure is shown. */
  linkWarnings: string[];
}

export const useStore = create<State>(() => ({
  view: "start",
  monitor: "",
  selection: {},
  settings: DEFAULT_SETTINGS,
  run: null,
  loading: null,
  refusal: null,
  refusedSource: null,
  failure: null,
  note: null,
  death: null,
  linkWarnings: [],
}));

/** For components that are shown only with a run open. */
export function useRun(): OpenRun {
  return useStore((state) => state.run) as OpenRun;
}
