import type { Progress, SourceFile } from "../formats/source-file";
import type { Settings } from "../metrics/settings";
import { filesDigest } from "../protocol/files-digest";
import { loadRun } from "../run/load";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Run } from "../run/run";
import { fetchRun } from "../sources/fetch-run";
import type { Pool } from "./pool";
import * as queries from "./queries";
import { rehearse } from "./rehearse";
import { summarise } from "./summary";

type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryArgument<Name extends QueryName> = Parameters<Queries[Name]>[2 & keyof Parameters<Queries[Name]>];
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

/** A refusal travels as a value, since a thrown error loses its fields on the way out of a worker. */
export type Outcome<T> = { value: T } | { refused: Refused };
export type OnProgress = (progress: Progress) => void;

const BY_NAME: Record<QueryName, (run: Run, settings: Settings, argument: never) => unknown> = { ...queries };

async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    const refused = refusedOf(error);
    if (!refused) throw error;
    return { refused };
  }
}

/** What the page may ask of a worker. Each worker owns one run at a time. */
export function createApi(pool: Pool | undefined) {
  let run: Run;
  const received: SourceFile[] = [];
  return {
    rehearse: () => outcomeOf(() => rehearse(pool)),
    fetch: (url: string, onProgress: OnProgress) => outcomeOf(() => fetchRun(url, onProgress)),
    /** Files of the next `open`, sent ahead. */
    receive: (files: SourceFile[]) => outcomeOf(() => received.push(...files)),
    open: (files: SourceFile[], manifest: Manifest | undefined, onProgress: OnProgress) =>
      outcomeOf(async () => {
        run = await loadRun([...received.splice(0), ...files], { manifest, pool, onProgress });
        return summarise(run);
      }),
    digest: () => outcomeOf(() => filesDigest(run.files)),
    query: (name: QueryName, settings: Settings, argument: unknown) =>
      outcomeOf(() => BY_NAME[name](run, settings, argument as never)),
  };
}

export type Api = ReturnType<typeof createApi>;
