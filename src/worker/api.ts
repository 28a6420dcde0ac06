import { LazyBlob } from "../formats/lazy-blob";
import { readAhead } from "../formats/read-ahead";
import type { Progress, SourceFile } from "../formats/source-file";
import { handedOver, keptElsewhere } from "../formats/video-files";
import type { LoadRequest } from "../load/interpret";
import { RunLoader } from "../load/load";
import { statePower } from "../planning/of-protocol";
import { type PlanRequest, planSuite } from "../planning/plan";
import { filesDigest } from "../protocol/digest";
import type { Protocol } from "../protocol/schema";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Run } from "../run/run";
import { fetchRun } from "../sources/fetch-run";
import { type Addition, withAddedFiles } from "../study/additions";
import { startFolder } from "../study/start";
import { type Answers, type Study, studyOfRun } from "../study/study";
import type { HelperPool } from "./job-pool";
import * as queries from "./queries";
import * as studyQueries from "./queries/study";
import { isOfStudy, type QueryName, type QuerySettings, type StudyQueryName } from "./query-settings";
import { rehearse } from "./rehearse";
import { sampleDigest } from "./sample-digest";
import { answersWith, runIn, type StudyChanges, StudySource, type StudySummary, summariseStudy } from "./studies";
import { type RunSummary, summarise } from "./summary";
import type { WatchedPlace } from "./watch/folders";
import { Watch } from "./watch/watch";

/** A refusal travels as a value, since a thrown error loses its fields on the way out of a worker. */
export type Outcome<T> = { value: T } | { refused: Refused };
export type HeldStudy = StudySummary & { id: number };
export type OnProgress = (progress: Progress) => void;

/** This assignment checks that no query reads a setting that it has not declared. */
const QUERIES: {
  [Name in QueryName]: (
    of: Name extends StudyQueryName ? Study : Run,
    settings: QuerySettings<Name>,
    argument: never,
  ) => unknown;
} = {
  ...queries,
  ...studyQueries,
};

async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    const refused = refusedOf(error);
    if (!refused) throw error;
    return { refused };
  }
}

/** A zip's entry is known only to the thread that opened it, and a video is not here at all. */
async function sendable({ path, blob }: SourceFile): Promise<SourceFile> {
  return { path, blob: blob instanceof LazyBlob ? new Blob([await blob.arrayBuffer()]) : await handedOver(blob) };
}

/** With `as`, the files may be a study, or must be one. */
export type OpenRequest = LoadRequest & { as?: "either" | "study" };

/** What the page may ask of a worker. It holds sources, which are sets of files, and the runs and studies read from them. */
export function createApi(pool?: HelperPool) {
  const files = new Map<string, SourceFile[]>();
  const loaders = new Map<string, RunLoader>();
  const watches = new Map<string, Watch>();
  const studySources = new Map<string, StudySource>();
  const runs = new Map<number, Run>();
  const studies = new Map<number, Study>();
  let loads = 0;
  const filesOf = (source: string): SourceFile[] => watches.get(source)?.files ?? files.get(source) ?? [];
  const runOf = (id: number): Run => runs.get(id) as Run;
  const studyOf = (id: number): Study => studies.get(id) as Study;

  function studySource(source: string): StudySource {
    if (!studySources.has(source)) studySources.set(source, new StudySource(filesOf(source), pool));
    return studySources.get(source) as StudySource;
  }

  function hold(run: Run): RunSummary & { id: number } {
    const summary = summarise(run);
    runs.set(++loads, run);
    studies.set(loads, studyOfRun(run));
    return { ...summary, id: loads };
  }

  /** A source keeps its loader, also after a refusal, so another mapping reuses the parsed tables. */
  function loadRun(source: string, request: LoadRequest): Promise<Run> {
    const watch = watches.get(source);
    if (watch) return watch.load(request);
    const loader = loaders.get(source) ?? new RunLoader(filesOf(source), { pool });
    loaders.set(source, loader);
    return loader.load(request);
  }

  return {
    ready: () => outcomeOf(() => pool?.ready),
    rehearse: () => outcomeOf(() => rehearse(pool, () => files.size === 0)),
    fetch: (url: string, onProgress: OnProgress) => outcomeOf(() => fetchRun(url, onProgress)),
    add: (source: string, more: SourceFile[]) =>
      outcomeOf(() => {
        readAhead(more);
        files.set(source, [...filesOf(source), ...more]);
      }),
    addVideos: (source: string, paths: string[], fetch: (index: number) => Blob | Promise<Blob>) =>
      outcomeOf(() => {
        const kept = paths.map((path, index) => ({ path, blob: keptElsewhere(async () => fetch(index)) }));
        files.set(source, [...filesOf(source), ...kept]);
      }),
    plan: (request: PlanRequest) => outcomeOf(() => planSuite(request)),
    power: (protocol: Protocol) => outcomeOf(() => statePower(protocol)),
    start: (folder: SourceFile[]) => outcomeOf(() => startFolder(folder, new Date())),
    sampleDigest: (source: string) => outcomeOf(() => sampleDigest(filesOf(source))),
    /** Gives the version of a watched source's files. Loads read them as they were at the last look. */
    look: (source: string, place: WatchedPlace, hasEnded: boolean) =>
      outcomeOf(() => {
        const watch = watches.get(source) ?? new Watch(place, filesOf(source), { pool });
        watches.set(source, watch);
        return watch.look(hasEnded);
      }),
    /** Null if the files are a study. */
    load: (source: string, { as, ...request }: OpenRequest, onProgress: OnProgress) =>
      outcomeOf(async () => {
        const asOneRun = (): Promise<Run> => loadRun(source, { ...request, onProgress });
        const run = await (as ? studySource(source).runUnlessStudy(asOneRun, as === "study") : asOneRun());
        if (!run) loaders.delete(source);
        return run && hold(run);
      }),
    /** The study can be asked from its first report on. Only one at a URL is `signed` with its files' digest. */
    loadStudy: (source: string, changes: StudyChanges, signed: boolean, report: (study: HeldStudy) => void) =>
      outcomeOf(async (): Promise<HeldStudy> => {
        const id = ++loads;
        const study = await studySource(source).load(changes, (soFar) => {
          studies.set(id, soFar);
          report({ ...summariseStudy(soFar, false, null), id });
        });
        studies.set(id, study);
        return { ...summariseStudy(study, true, signed ? await studySource(source).digest(study) : null), id };
      }),
    runOfStudy: (source: string, study: number, member: string, trial: Manifest | undefined) =>
      outcomeOf(async () =>
        hold(trial ? await studySource(source).tryRun(studyOf(study), member, trial) : runIn(studyOf(study), member)),
      ),
    holdsSuites: (source: string, run: number) => outcomeOf(() => studySource(source).loader.holdsSuites(runOf(run))),
    answersWith: (study: number, answers: Answers, member: string, manifest: Manifest | undefined) =>
      outcomeOf(() => answersWith(studyOf(study), answers, member, manifest)),
    withFiles: (source: string, open: number, added: SourceFile[], as: Addition) =>
      outcomeOf(async () =>
        Promise.all((await withAddedFiles(studyOf(open), filesOf(source), added, as, { pool })).map(sendable)),
      ),
    digest: (run: number) => outcomeOf(() => filesDigest(runOf(run).files)),
    query: (id: number, name: QueryName, settings: unknown, argument: unknown) =>
      outcomeOf(() =>
        QUERIES[name]((isOfStudy(name) ? studyOf(id) : runOf(id)) as never, settings as never, argument as never),
      ),
    close: (id: number) => outcomeOf(() => [runs.delete(id), studies.delete(id)]),
  };
}

export type Api = ReturnType<typeof createApi>;
