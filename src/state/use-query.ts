import { createContext, useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Settings } from "../metrics/settings";
import type { Refused } from "../run/reading";
import { explain, Stopped } from "../worker/engine";
import {
  type QueryArgument,
  type QueryName,
  type QueryResult,
  type QuerySettings,
  settingsFor,
} from "../worker/query-settings";
import { useStore, useWorkspace } from "./context";
import { sameJson } from "./json";
import { Lane } from "./lane";
import { isSame } from "./source";
import { askedOf } from "./store";

/** Settings that the queries below it use in place of those in force. The report's own stay as they are. */
export const SettingsOverride = createContext<Partial<Settings> | null>(null);

type Asked = ReturnType<typeof askedOf>;

/**
 * Episodes are numbered anew as a watched run grows. Below this, queries go to the reading that gave their numbers,
 * which is the `of` of some answer.
 */
export const NumberedBy = createContext<Asked>(null);

/** The run or study that a query goes to from here. */
export function useAsked(name: QueryName): Asked {
  const newest = useStore((state) => askedOf(name, state));
  const numbered = useContext(NumberedBy);
  return numbered?.source.origin.watched && isSame(numbered, newest) ? numbered : newest;
}

export interface Answer<Name extends QueryName> {
  /** Undefined until the first answer, and after a failure. */
  data: QueryResult<Name> | undefined;
  /** What `data` was made with. */
  settings: QuerySettings<Name>;
  argument: QueryArgument<Name> | undefined;
  of: Asked;
  /** Whether it is for other settings or another argument than those in force. A run that has only grown is no reason. */
  stale: boolean;
}

/** Keeps the answer to a query up to date with the run, the settings that it uses and the argument, which is JSON data. */
export function useQuery<Name extends QueryName>(name: Name, argument?: QueryArgument<Name>): Answer<Name> {
  const { activity } = useWorkspace();
  const run = useAsked(name);
  const isNumbered = useContext(NumberedBy) !== null;
  const override = useContext(SettingsOverride);
  const settings = useStore(useShallow((state) => settingsFor(name, { ...state.settings, ...override })));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the argument is compared by its text
  const request = useMemo(() => ({ run, name, argument, settings }), [run, name, JSON.stringify(argument), settings]);
  const [lane] = useState(() => new Lane());
  const [first] = useState(() => {
    const data = run?.kept(name, settings, argument);
    return data === undefined ? undefined : { to: request, data };
  });
  const [reply, setReply] = useState<{ to: typeof request; data?: QueryResult<Name>; refused?: Refused } | undefined>(
    first,
  );

  // A layout effect, so that the worker computes while the browser paints.
  useLayoutEffect(() => {
    if (request === first?.to) return;
    lane.submit(async () => {
      try {
        setReply({ to: request, data: await request.run?.ask(request.name, request.settings, request.argument) });
      } catch (error) {
        setReply({ to: request, refused: error instanceof Stopped ? undefined : explain(error) });
      }
    });
    return () => lane.clear();
  }, [lane, request, first]);

  // While a study fills in, its last answer stands until the next.
  const usable = isSame(reply?.to.run, run) && reply?.to.name === name ? reply : undefined;
  const stale = usable?.to !== request;
  const outdated = Number(stale && usable?.data !== undefined && usable.to.run === run);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each reply ends one wait, even if another follows
  useLayoutEffect(() => {
    if (!stale) return;
    const count = (by: number): void =>
      activity.setState(({ waiting, behind, answered }) => ({
        waiting: waiting + by,
        behind: behind + by * outdated,
        answered: answered + Number(by < 0),
      }));
    count(1);
    return () => count(-1);
  }, [activity, stale, outdated, reply]);

  const refused = stale ? undefined : usable?.refused;
  useEffect(() => {
    if (!refused) return;
    activity.setState(({ failed }) => ({ failed: [...failed, refused] }));
    return () => activity.setState(({ failed }) => ({ failed: failed.filter((other) => other !== refused) }));
  }, [activity, refused]);

  const made = usable?.to ?? request;
  const hasGrown = made.run !== run && run?.source.origin.watched !== undefined;
  // The answer is still about that episode, under its new number.
  const about = hasGrown && isNumbered ? request.argument : made.argument;
  const stands = hasGrown && made.settings === settings && sameJson(about, argument);
  return { data: usable?.data, settings: made.settings, argument: about, of: made.run, stale: stale && !stands };
}

/** Two answers that share episodes' numbers, as they last were when one reading had given both. */
export function useTogether<Pair extends [{ of: Asked }, { of: Asked }]>(...pair: Pair): Pair {
  const last = useRef(pair);
  if (pair[0].of === pair[1].of) last.current = pair;
  return last.current;
}
