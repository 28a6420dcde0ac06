import { Refusal } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import type { Refused } from "../run/reading";
import type { QueryArgument, QueryName, QueryResult } from "../worker/api";
import { Stopped, WorkerRefusal } from "../worker/engine";
import { useStore } from "./store";

export function ask<Name extends QueryName>(
  name: Name,
  argument?: QueryArgument<Name>,
  settings: Settings = useStore.getState().settings,
): Promise<QueryResult<Name>> {
  const { run } = useStore.getState();
  return run ? run.engine.query(name, settings, argument) : Promise.reject(new Error("No run is open."));
}

/** Any error in the form that the page's alert shows. */
export function explain(error: unknown): Refused {
  if (error instanceof WorkerRefusal) return error.refused;
  const plain = { reading: null, question: null };
  if (error instanceof Refusal) return { ...plain, problems: error.problems, unlisted: error.unlisted };
  const message = `Something unforeseen happened (${error instanceof Error ? error.message : error}).`;
  const remedy = "Try again. If it happens again, reload the page, and please report it.";
  return { ...plain, problems: [{ message, remedy }], unlisted: 0 };
}

/** Does what the user asked for; if that fails, the page says why. */
export async function attempt(action: () => unknown): Promise<void> {
  useStore.setState({ failure: null });
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Stopped)) useStore.setState({ failure: explain(error) });
  }
}
