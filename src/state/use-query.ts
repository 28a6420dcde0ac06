import { useEffect, useLayoutEffect, useMemo, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import type { Refused } from "../run/reading";
import type { QueryArgument, QueryName, QueryResult } from "../worker/api";
import { Stopped } from "../worker/engine";
import { markFailed, markWaiting } from "./activity";
import { explain } from "./ask";
import { Lane } from "./lane";
import { useStore } from "./store";

export const ALL_SETTINGS = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];

/** The settings that no ranking depends on. */
export const THRESHOLD_SETTINGS: (keyof Settings)[] = [
  "alpha",
  "rule",
  "scope",
  "holdOut",
  "thresholds",
  "onsets",
  "onsetEdits",
];

interface Options {
  skip?: boolean;
  /** Lets the other queries of the same change go first. React would otherwise ask for children before parents. */
  last?: boolean;
  /** Settings that cannot move the answer, so that changing them asks nothing. */
  ignore?: readonly (keyof Settings)[];
}

export interface Answer<Name extends QueryName> {
  /** Undefined until the first answer, and after a failure. */
  data: QueryResult<Name> | undefined;
  /** What `data` was made with. */
  settings: Settings;
  argument: QueryArgument<Name> | undefined;
  /** Whether a newer answer is on its way. */
  stale: boolean;
}

/** Keeps the answer to a query up to date with the run, the settings and the argument, which is JSON data. */
export function useQuery<Name extends QueryName>(
  name: Name,
  argument?: QueryArgument<Name>,
  { skip = false, last = false, ignore = [] }: Options = {},
): Answer<Name> {
  const run = useStore((state) => (skip ? null : state.run));
  const heeded = useStore(
    useShallow(({ settings }) => Object.entries(settings).map(([k, v]) => (ignore.some((i) => i === k) ? null : v))),
  );
  const argumentText = JSON.stringify(argument);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `heeded` and `argumentText` stand for the values read
  const request = useMemo(
    () => ({ run, name, argument, settings: useStore.getState().settings }),
    [run, name, argumentText, heeded],
  );
  const [lane] = useState(() => new Lane());
  const [reply, setReply] = useState<{ to: typeof request; data?: QueryResult<Name>; refused?: Refused }>();

  // A layout effect, so that the worker computes while the browser paints.
  useLayoutEffect(() => {
    const engine = request.run?.engine;
    if (!engine) return;
    lane.submit(async () => {
      if (last) await Promise.resolve();
      try {
        setReply({ to: request, data: await engine.query(request.name, request.settings, request.argument) });
      } catch (error) {
        setReply({ to: request, refused: error instanceof Stopped ? undefined : explain(error) });
      }
    });
    return () => lane.clear();
  }, [lane, request, last]);

  const usable = reply?.to.run === run && reply.to.name === name ? reply : undefined;
  const stale = run !== null && usable?.to !== request;
  const outdated = stale && usable?.data !== undefined;
  const refused = stale ? undefined : usable?.refused;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each reply ends one wait, even if another follows
  useLayoutEffect(() => (stale ? markWaiting(outdated) : undefined), [stale, outdated, reply]);
  useEffect(() => refused && markFailed(refused), [refused]);

  const made = usable?.to ?? request;
  return { data: usable?.data, settings: made.settings, argument: made.argument, stale };
}
