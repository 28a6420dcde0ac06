import { EXCLUDED, keyOf, keyText } from "./episodes";
import { type Exclusion, excludedAmong, type ListedExclusion } from "./exclusions";
import type { Run } from "./run";

/** The run with these declared. Their logs stay in it, and no figure counts them. */
export function withoutExcluded(run: Run, exclusions: Exclusion[]): Run {
  const excluded = exclusions.length > 0 ? excludedAmong(run.episodes, exclusions) : [];
  if (excluded.length === 0) return { ...run, exclusions };
  const split = run.episodes.split.slice();
  for (const e of excluded) split[e] = EXCLUDED;
  return { ...run, exclusions, episodes: { ...run.episodes, split, loggedSplit: run.episodes.split } };
}

/** Caches are keyed by the run object, so each run has one such twin. */
const twins = new WeakMap<Run, Run>();

/** The run as it was logged, with its excluded episodes counted. It is the run itself if none has a log. */
export function withExcluded(run: Run): Run {
  const { loggedSplit, ...episodes } = run.episodes;
  if (!loggedSplit) return run;
  if (!twins.has(run)) twins.set(run, { ...run, episodes: { ...episodes, split: loggedSplit } });
  return twins.get(run) as Run;
}

export function listExclusions({ episodes, exclusions }: Run): ListedExclusion[] {
  if (exclusions.length === 0) return [];
  const logged = new Set(excludedAmong(episodes, exclusions).map((e) => keyText(keyOf(episodes, e))));
  return exclusions.map((exclusion) => ({ ...exclusion, logged: logged.has(keyText(exclusion)) }));
}
