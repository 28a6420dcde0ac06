import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { Refusal } from "../formats/refusal";
import type { Refused } from "../run/reading";
import type { Outcome } from "../worker/api";
import { Engine, explain, Stopped } from "../worker/engine";
import { useWorkspace } from "./context";
import { Lane } from "./lane";

/** A worker for work that belongs to no run. It starts with the first call, and ends with the component. */
export function useOwnWorker(): Pick<Engine, "call"> {
  const { host } = useWorkspace();
  const worker = useMemo(() => {
    let engine: Engine | undefined;
    const call: Engine["call"] = async (request) => {
      if (!engine?.alive) engine = new Engine(host.startWorker);
      const own = engine;
      const late = await own.lateness();
      if (!late) return own.call(request);
      own.stop();
      throw new Refusal(late.problems);
    };
    return { call, stop: () => engine?.stop() };
  }, [host]);
  useEffect(() => worker.stop, [worker]);
  return worker;
}

type Request = Parameters<Engine["call"]>[0];

export interface OwnAnswer<T> {
  /** The latest answer, which stands while a newer one is on its way. */
  data?: T;
  refused?: Refused;
  stale: boolean;
}

/** Keeps such a worker's answer up to date with the argument, which is JSON data. */
export function useOwnAnswer<Argument, T>(
  request: (api: Parameters<Request>[0], argument: Argument) => Promise<Outcome<T>>,
  argument: Argument,
): OwnAnswer<T> {
  const [worker, [lane], asked] = [useOwnWorker(), useState(() => new Lane()), JSON.stringify(argument)];
  const [reply, setReply] = useState<{ to: string; data?: T; refused?: Refused }>();
  const ask = useEffectEvent(() => worker.call((api) => request(api, argument)));
  useEffect(() => {
    lane.submit(() =>
      ask().then(
        (data) => setReply({ to: asked, data }),
        (error) => (error instanceof Stopped ? undefined : setReply({ to: asked, refused: explain(error) })),
      ),
    );
    return () => lane.clear();
  }, [lane, asked]);
  return { data: reply?.data, refused: reply?.refused, stale: reply?.to !== asked };
}
