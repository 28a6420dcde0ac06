import type { Engine } from "../worker/engine";
import {
  type QueryArgument,
  type QueryName,
  type QueryResult,
  type QuerySettings,
  settingsFor,
} from "../worker/query-settings";

/** A run or a study that a worker holds. */
export interface Held {
  /** A watched run keeps it as it grows. */
  id: number;
  /** The worker's number for this very reading. */
  heldAs: number;
  ask<Name extends QueryName>(
    name: Name,
    settings: QuerySettings<Name>,
    argument?: QueryArgument<Name>,
  ): Promise<QueryResult<Name>>;
  /** Keeps the answer, so that a view can have it in its first render. */
  askAhead: Held["ask"];
  kept<Name extends QueryName>(
    name: Name,
    settings: QuerySettings<Name>,
    argument?: QueryArgument<Name>,
  ): QueryResult<Name> | undefined;
  close(): void;
}

/** Gives a worker's summary the ways to ask about what it sums up. */
export function held<Summary extends { id: number }>(engine: Engine, summary: Summary): Summary & Held {
  // Two parts of the page that ask the same at once share one answer.
  const asking = new Map<string, Promise<unknown>>();
  const kept = new Map<string, unknown>();
  const keyOf = <Name extends QueryName>(name: Name, settings: QuerySettings<Name>, argument: unknown): string =>
    JSON.stringify([name, settingsFor(name, settings), argument]);
  const ask: Held["ask"] = (name, settings, argument) => {
    const key = keyOf(name, settings, argument);
    const send = () => engine.call((api) => api.query(summary.id, name, settingsFor(name, settings), argument));
    if (!asking.has(key))
      asking.set(
        key,
        send().finally(() => asking.delete(key)),
      );
    return asking.get(key) as never;
  };
  return {
    ...summary,
    heldAs: summary.id,
    ask,
    async askAhead(name, settings, argument) {
      const answer = await ask(name, settings, argument);
      kept.set(keyOf(name, settings, argument), answer);
      return answer as never;
    },
    kept: (name, settings, argument) => kept.get(keyOf(name, settings, argument)) as never,
    // A worker that is gone holds nothing.
    close: () => void Promise.allSettled([engine.call((api) => api.close(summary.id))]),
  };
}
