import { type Endpoint, proxy, type Remote, wrap } from "comlink";
import { Refusal } from "../formats/refusal";
import type { Progress, SourceFile } from "../formats/source-file";
import type { Refused } from "../run/reading";
import type { Api, Outcome } from "./api";

export type WorkerPort = Endpoint & { terminate(): void };

/** A browser reports nothing when a worker's script never arrives, so only the clock can tell. */
const START_SECONDS = 10;

/** The page ended the worker on purpose: nobody waits for its answers any more. */
export class Stopped extends Error {}

/** A refusal with all that the worker knew of it. */
class WorkerRefusal extends Refusal {
  constructor(readonly refused: Refused) {
    super(refused.problems, refused.problems.length + refused.unlisted);
  }
}

/** Any error in the form that the page's alert shows. */
export function explain(error: unknown): Refused {
  if (error instanceof WorkerRefusal) return error.refused;
  const plain = { reading: null, question: null };
  if (error instanceof Refusal) return { ...plain, problems: error.problems, unlisted: error.unlisted };
  // Each browser words it otherwise, and none gives it a class of its own.
  if (/dynamically imported module|module script failed|preload CSS/.test(String(error))) {
    const remedy = "Check the connection, save any work, and reload the page.";
    return { ...plain, problems: [{ message: "A part of the page could not be fetched.", remedy }], unlisted: 0 };
  }
  const message = `Something unforeseen happened (${error instanceof Error ? error.message : error}).`;
  const remedy = "Try again. If it happens again, reload the page, and please report it.";
  return { ...plain, problems: [{ message, remedy }], unlisted: 0 };
}

const notStarted = (cause: string): Refusal =>
  new Refusal({
    message: `The background worker that reads runs did not start (${cause}).`,
    remedy: "Check the connection and try again. An extension or a browser setting may be blocking workers.",
  });

const died = (cause: string): Refusal =>
  new Refusal({
    message: `The background worker stopped (${cause}).`,
    remedy: "Open the run again. If it is very large, close other tabs first.",
  });

/** The page's end of one worker. Every call ends: with an answer, a refusal, or the reason why the worker is gone. */
export class Engine {
  onDeath: (error: Error) => void = () => {};
  /** Settles once the worker and its helpers have answered, or never will. */
  readonly started: Promise<void>;
  private readonly overdue: Promise<Refusal>;
  private ended: Error | null = null;
  private readonly pending = new Set<(error: Error) => void>();
  private worker?: WorkerPort;
  private api?: Remote<Api>;

  constructor(startWorker: () => WorkerPort) {
    let failure = notStarted;
    try {
      this.worker = startWorker();
      this.api = wrap<Api>(this.worker);
      const onError = (event: Event): void => this.die(failure((event as ErrorEvent).message || "it could not be run"));
      this.worker.addEventListener("error", onError);
      this.worker.addEventListener("messageerror", () => this.die(failure("its answer could not be read")));
    } catch (error) {
      this.die(notStarted((error as Error).message));
    }
    this.started = Promise.allSettled([this.call((api) => api.ready())]).then(() => {
      failure = died;
    });
    this.overdue = new Promise((resolve) => {
      const timer = setTimeout(() => resolve(notStarted(`no answer in ${START_SECONDS} s`)), START_SECONDS * 1000);
      this.started.then(() => clearTimeout(timer));
    });
  }

  /** What to tell the user if the worker is slow to start, or else null. It may yet start, over a slow connection. */
  lateness(): Promise<Refused | null> {
    return Promise.race([this.started, this.overdue]).then((late) => (late ? explain(late) : null));
  }

  get alive(): boolean {
    return this.ended === null;
  }

  call<T, Report = Progress>(
    request: (api: Remote<Api>, onProgress: (report: Report) => void) => Promise<Outcome<T>>,
    onProgress: (report: Report) => void = () => {},
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended || !this.api) return reject(this.ended);
      this.pending.add(reject);
      request(this.api, proxy(onProgress))
        .then((outcome) => ("refused" in outcome ? reject(new WorkerRefusal(outcome.refused)) : resolve(outcome.value)))
        .catch(reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  /** Tells the worker only their paths. It asks for a file when it is wanted. */
  lendVideos(source: string, videos: SourceFile[]): Promise<void> {
    const paths = videos.map(({ path }) => path);
    return this.call((api) =>
      api.addVideos(
        source,
        paths,
        proxy((index: number) => videos[index].blob),
      ),
    );
  }

  /** Frees all that the worker holds. */
  stop(reason: Error = new Stopped()): void {
    this.ended ??= reason;
    for (const reject of this.pending) reject(this.ended);
    this.pending.clear();
    this.worker?.terminate();
  }

  private die(error: Refusal): void {
    if (this.ended) return;
    this.stop(error);
    this.onDeath(error);
  }
}
