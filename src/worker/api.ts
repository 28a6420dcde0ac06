import type { Progress, SourceFile } from "../formats/source-file";
import { type LoadRequest, RunLoader } from "../load/load";
import { filesDigest } from "../protocol/digest";
import type { Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Run } from "../run/run";
import { fetchRun } from "../sources/fetch-run";
import type { HelperPool } from "./job-pool";
import * as queries from "./queries";
import type { QueryName, QuerySettings } from "./query-settings";
import { rehearse } from "./rehearse";
import { sampleDigest } from "./sample-digest";
import { summarise } from "./summary";

/** A refusal travels as a value, since a thrown error loses its fields on the way out of a worker. */
export type Outcome<T> = { value: T } | { refused: Refused };
export type OnProgress = (progress: Progress) => void;

/** This assignment checks that no query reads a setting that it has not declared. */
const QUERIES: { [Name in QueryName]: (run: Run, settings: QuerySettings<Name>, argument: never) => unknown } = {
  ...queries,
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

/** What the page may ask of a worker. It holds sources, which are sets of files, and any number of runs read from them. */
export function createApi(pool?: HelperPool) {
  const files = new Map<string, SourceFile[]>();
  const loaders = new Map<string, RunLoader>();
  const runs = new Map<number, Run>();
  let loads = 0;
  const filesOf = (source: string): SourceFile[] => files.get(source) ?? [];
  const runOf = (id: number): Run => runs.get(id) as Run;
  return {
    ready: () => outcomeOf(() => pool?.ready),
    rehearse: () => outcomeOf(() => rehearse(pool, () => files.size === 0)),
    fetch: (url: string, onProgress: OnProgress) => outcomeOf(() => fetchRun(url, onProgress)),
    add: (source: string, more: SourceFile[]) => outcomeOf(() => void files.set(source, [...filesOf(source), ...more])),
    sampleDigest: (source: string) => outcomeOf(() => sampleDigest(filesOf(source))),
    /** A source keeps its loader, also after a refusal, so another mapping reuses the parsed tables. */
    load: (source: string, request: LoadRequest, onProgress: OnProgress) =>
      outcomeOf(async () => {
        const loader = loaders.get(source) ?? new RunLoader(filesOf(source), { pool });
        loaders.set(source, loader);
        const run = await loader.load({ ...request, onProgress });
        const summary = summarise(run);
        runs.set(++loads, run);
        return { ...summary, id: loads };
      }),
    digest: (run: number) => outcomeOf(() => filesDigest(runOf(run).files)),
    query: (run: number, name: QueryName, settings: unknown, argument: unknown) =>
      outcomeOf(() => QUERIES[name](runOf(run), settings as never, argument as never)),
    close: (run: number) => outcomeOf(() => runs.delete(run)),
  };
}

export type Api = ReturnType<typeof createApi>;
