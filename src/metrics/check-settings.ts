import { listSome } from "../basics/arrays";
import { type Problem, quote, Refusal } from "../formats/refusal";
import type { Run } from "../run/run";
import { monitorNamesOf } from "./scorer";
import type { Settings } from "./settings";

const LISTED_NAMES = 12;

function unknownNames(kind: string, wanted: string[], known: string[]): Problem[] {
  if (wanted.length === 0) return [];
  const names = new Set(known);
  return wanted
    .filter((name) => !names.has(name))
    .map((name) => ({
      message: `The run has no ${kind} ${quote(name)}.`,
      remedy: `Its ${kind}s are ${listSome(known.map(quote), LISTED_NAMES)}.`,
    }));
}

/** A misspelt name that was passed over would give figures for other settings than those asked for. */
export function checkSettings(run: Run, { thresholds = {}, tasks = [], streams = [] }: Partial<Settings>): void {
  const problems = [
    ...unknownNames("monitor", Object.keys(thresholds), monitorNamesOf(run)),
    ...unknownNames("task", tasks, run.episodes.taskNames),
    ...unknownNames("stream", streams, run.episodes.streamNames),
  ];
  if (problems.length > 0) throw new Refusal(problems);
}
