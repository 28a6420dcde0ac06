import type { Progress, SourceFile } from "../formats/source-file";
import type { Manifest } from "../run/manifest";
import { type Engine, Stopped } from "../worker/engine";
import { takeSpare } from "../worker/spare";
import { attempt, explain } from "./ask";
import { restoreEdits } from "./onset-edits";
import type { Place } from "./place";
import { type OpenRun, type Source, useStore } from "./store";
import { forgetUnsaved, markUnsaved, mayLeaveRun } from "./unsaved";

export { tryFiles, tryMapping } from "./try-mapping";

/** Where a newly loaded run is entered, and what its reader must be told first. */
export type Arrival = (run: OpenRun) => Partial<Place> & { linkWarnings?: string[] };

interface Load {
  label: string;
  /** Without files, they are fetched from the URL. */
  source: Source;
  mapping?: Manifest;
  arrive?: Arrival;
}

let loader: Engine | null = null;
let loads = 0;

const newSource = (files: SourceFile[], url: string | null, id = `${Math.random()}`): Source => ({ id, files, url });

async function read(engine: Engine, { label, source, mapping }: Load): Promise<OpenRun> {
  const onProgress = (progress: Progress): void => {
    if (loader === engine) useStore.setState({ loading: { label, progress } });
  };
  const { url } = source;
  if (url !== null && source.files.length === 0) source.files = await engine.fetch(url, onProgress);
  const summary = await engine.open(source.files, mapping, onProgress);
  const digest = url === null ? null : await engine.digest();
  return { ...summary, id: ++loads, source, files: source.files, url, engine, digest, mapping, remapped: !!mapping };
}

function swapTo(run: OpenRun, arrive?: Arrival): void {
  const previous = useStore.getState().run;
  if (previous?.source !== run.source) forgetUnsaved();
  run.engine.onDeath = ({ message }) => useStore.setState({ death: message });
  useStore.setState({
    ...{ run, view: "results", monitor: run.monitors[0], selection: {}, settings: run.defaults, linkWarnings: [] },
    ...{ loading: null, refusal: null, refusedSource: null, failure: null, death: null },
    ...arrive?.(run),
  });
  previous?.engine.stop();
}

/** Asked before the page renders, so that the worker computes meanwhile. Results then shares the answers. */
function startHeadline(): void {
  const { run, view, monitor, settings } = useStore.getState();
  if (!run || view !== "results") return;
  Promise.allSettled([
    run.engine.query("ranking", settings, monitor),
    run.engine.query("operating", settings, monitor),
  ]);
}

/** Loads into a new worker and swaps on success, so the open run outlives any failure. True if the run opened. */
async function load(job: Load): Promise<boolean> {
  const overtaken = useStore.getState().loading;
  loader?.stop();
  const engine = takeSpare();
  loader = engine;
  const note = overtaken && `Opening ${overtaken.label} was cancelled in favour of ${job.label}.`;
  useStore.setState({ loading: { label: job.label, progress: null }, note });
  try {
    swapTo(await read(engine, job), job.arrive);
    startHeadline();
    // A link shows its own edits, and a run that is read anew already has its.
    if (!job.arrive) attempt(restoreEdits);
    return true;
  } catch (error) {
    engine.stop();
    if (error instanceof Stopped) return false;
    useStore.setState({ loading: null, refusal: explain(error), refusedSource: job.source });
    return false;
  } finally {
    if (loader === engine) loader = null;
  }
}

export async function openFiles(files: SourceFile[], arrive?: Arrival, id?: string): Promise<boolean> {
  const label = files.length === 1 ? files[0].path : `${files.length} files`;
  return mayLeaveRun() && load({ label, source: newSource(files, null, id), arrive });
}

/** The URL may be relative to the page. */
export async function openUrl(url: string, arrive?: Arrival, mapping?: Manifest, id?: string): Promise<boolean> {
  const absolute = URL.canParse(url, location.href) ? new URL(url, location.href).href : url;
  return mayLeaveRun() && load({ label: url, source: newSource([], absolute, id), arrive, mapping });
}

/** Keeps the reader's place, as far as the run that was read anew still has it. */
const stay: Arrival = (run) => {
  const { view, monitor, settings, run: before } = useStore.getState();
  const sameNames = (key: "tasks" | "streams"): boolean => JSON.stringify(before?.[key]) === JSON.stringify(run[key]);
  const definition = (of: OpenRun | null, name: string): string | undefined =>
    JSON.stringify(of?.reading.monitors.find((candidate) => candidate.name === name));
  const thresholds = Object.entries(settings.thresholds).filter(([m]) => definition(before, m) === definition(run, m));
  return {
    view,
    monitor: run.monitors.includes(monitor) ? monitor : run.monitors[0],
    settings: {
      ...settings,
      thresholds: Object.fromEntries(thresholds),
      tasks: sameNames("tasks") ? settings.tasks : run.defaults.tasks,
      streams: sameNames("streams") ? settings.streams : run.defaults.streams,
    },
  };
};

/** Reads the refused files, or else the open run's, under another run.json; with none, under their own. */
export async function remap(mapping: Manifest | undefined): Promise<boolean> {
  const { run, refusal, refusedSource } = useStore.getState();
  const source = refusal?.reading ? refusedSource : run?.source;
  if (!source) return false;
  const arrive = source === run?.source ? stay : undefined;
  const opened = await load({ label: "the new mapping", source, mapping, arrive });
  if (opened) markUnsaved("mapping", mapping ? "the changed mapping (run.json)" : null);
  return opened;
}

/** The way on from a worker that died or hangs: the same run and place in a new one. */
export function reopen(): void {
  const { run, view, monitor, selection, settings } = useStore.getState();
  if (!run) return;
  const arrive: Arrival = () => ({ view, monitor, selection, settings });
  load({ label: run.name, source: run.source, mapping: run.mapping, arrive });
}

export function cancelLoad(): void {
  const { loading } = useStore.getState();
  loader?.stop();
  loader = null;
  useStore.setState({ loading: null, note: loading && `Opening ${loading.label} was cancelled.` });
}

export function dismissRefusal(): void {
  useStore.setState({ refusal: null, refusedSource: null });
}
