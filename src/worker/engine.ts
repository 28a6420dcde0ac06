import { proxy, type Remote, wrap } from "comlink";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import type { Settings } from "../metrics/settings";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import type { Api, OnProgress, Outcome, QueryArgument, QueryName, QueryResult } from "./api";
import RunWorker from "./entry?worker";
import type { RunSummary } from "./summary";

/** Sending thousands in one message would hold up the page for half a second. */
const FILES_AT_ONCE = 250;

/** The page ended the worker on purpose: nobody waits for its answers any more. */
export class Stopped extends Error {}

/** A refusal with all that the worker knew of it. */
export class WorkerRefusal extends Refusal {
  constructor(readonly refused: Refused) {
    super(refused.problems, refused.problems.length + refused.unlisted);
  }
}

/** The page's end of one worker. */
export class Engine {
  onDeath: (error: Error) => void = () => {};
  private ended: Error | null = null;
  private readonly pending = new Set<(error: Error) => void>();
  private readonly asking = new Map<string, { settings: Settings; answer: Promise<unknown> }>();
  private readonly worker = new RunWorker();
  private readonly api = wrap<Api>(this.worker);

  constructor() {
    this.worker.addEventListener("error", (event) => this.die(event.message || "it could not be started"));
    this.worker.addEventListener("messageerror", () => this.die("its answer could not be read"));
  }

  get alive(): boolean {
    return this.ended === null;
  }

  rehearse(): Promise<void> {
    return this.call((api) => api.rehearse());
  }

  fetch(url: string, onProgress: OnProgress): Promise<SourceFile[]> {
    return this.call((api) => api.fetch(url, proxy(onProgress)));
  }

  async open(files: SourceFile[], manifest?: Manifest, onProgress: OnProgress = () => {}): Promise<RunSummary> {
    const rest = [...files];
    while (rest.length > FILES_AT_ONCE) await this.call((api) => api.receive(rest.splice(0, FILES_AT_ONCE)));
    return this.call((api) => api.open(rest, manifest, proxy(onProgress)));
  }

  digest(): Promise<string> {
    return this.call((api) => api.digest());
  }

  /** Two parts of the page that ask the same at once share one answer. */
  query<Name extends QueryName>(name: Name, settings: Settings, argument?: QueryArgument<Name>) {
    const key = JSON.stringify([name, argument]);
    let asked = this.asking.get(key);
    if (asked?.settings !== settings) {
      const answer = this.call((api) => api.query(name, settings, argument)).finally(() => this.asking.delete(key));
      asked = { settings, answer };
      this.asking.set(key, asked);
    }
    return asked.answer as Promise<QueryResult<Name>>;
  }

  stop(reason: Error = new Stopped()): void {
    this.ended ??= reason;
    for (const reject of this.pending) reject(this.ended);
    this.pending.clear();
    this.worker.terminate();
  }

  private die(cause: string): void {
    if (this.ended) return;
    const message = `The background worker stopped (${cause}).`;
    const error = new Refusal({ message, remedy: "Open the run again. If it is very large, close other tabs first." });
    this.stop(error);
    this.onDeath(error);
  }

  private call<T>(request: (api: Remote<Api>) => Promise<Outcome<T>>): Promise<T> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      request(this.api)
        .then((outcome) => {
          if ("refused" in outcome) throw new WorkerRefusal(outcome.refused);
          resolve(outcome.value);
        })
        .catch(reject)
        .finally(() => this.pending.delete(reject));
    });
  }
}
