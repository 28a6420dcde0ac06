import { listSome } from "../basics/arrays";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { TIMER } from "../run/run";
import type { Disagreements, MethodComparison, TwoMethods } from "../study/comparison-types";
import { disagreements } from "../study/disagreements";
import { withSwapped } from "../study/edits";
import { layoutOf } from "../study/layout";
import type { StudyLoader } from "../study/loader";
import type { Study, StudyPlan } from "../study/study";
import type { Wishes } from "./open";

export interface NamedMethods {
  /** The first of the two; needed where there are more. */
  method?: string;
  /** The second; the only other one, or else the timer, by default. */
  against?: string;
}

/** Two methods need no naming, and one is held against the timer. Null where the names leave it open. */
export function twoMethodsIn(study: Study, { method, against }: NamedMethods): TwoMethods | null {
  const others = layoutOf(study).methods.filter((name) => name !== method && name !== against);
  const first =
    method ?? (others.length === 1 || (others.length === 2 && against === undefined) ? others.shift() : undefined);
  return first === undefined ? null : { first, second: against ?? (others.length === 1 ? others[0] : TIMER) };
}

export const listMethods = (study: Study): string => listSome([...layoutOf(study).methods, TIMER].map(quote), 12);

/** Whoever compares two runs of one monitor means them as methods, even on rollouts of their own. */
async function asMethods(study: Study, loader: StudyLoader): Promise<StudyPlan | null> {
  const { methods, benchmarks } = layoutOf(study);
  const isUnsorted =
    methods.length === 1 && benchmarks.length === 2 && study.plan.runs.every(({ labels }) => !labels.method);
  return isUnsorted ? loader.plan(withSwapped(study.plan, "benchmark", "method")) : null;
}

/** How to open a study in which these are to be compared. */
export function wishesToCompare({ method, against }: NamedMethods): Wishes {
  const named = [method ?? [], against ?? []].flat();
  return { named, revise: named.includes(TIMER) ? undefined : asMethods };
}

export type ListedEpisodes = Disagreements & { benchmark: string };

export function listEpisodes(study: Study, settings: Settings, comparison: MethodComparison): ListedEpisodes[] {
  const { first, second, benchmarks } = comparison;
  return benchmarks.flatMap(({ benchmark, pairs }) =>
    pairs.map((_, pair) => ({ benchmark, ...disagreements(study, settings, { first, second, benchmark, pair }) })),
  );
}
