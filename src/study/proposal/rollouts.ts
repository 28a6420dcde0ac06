import { sum } from "../../basics/arrays";
import type { Run } from "../../run/run";
import type { Opened } from "../reader";

/** Seeds may split the rollouts anew and log only some of them, so neither a split nor a full match is asked for. */
const SHARED = { episodes: 0.3, failures: 0.9 };

function outcomesOf({ episodes: { id, task, taskNames, failed } }: Run): Map<string, number> {
  const outcomes = new Map<string, number>();
  id.forEach((own, e) => {
    const key = `${taskNames[task[e]]}\0${own}`;
    outcomes.set(key, failed[e] | (outcomes.get(key) ?? 0));
  });
  return outcomes;
}

const rowsOf = ({ reading }: Opened): number =>
  sum(reading?.tables.flatMap(({ files }) => files) ?? [], ({ rows }) => rows);

/** Whether the same episodes failed in both. Of a run that does not open, only the number of rows is known. */
export function holdSameRollouts(a: Opened, b: Opened): boolean {
  if (!("episodes" in a && "episodes" in b)) return rowsOf(a) > 0 && rowsOf(a) === rowsOf(b);
  const [ours, theirs] = [outcomesOf(a), outcomesOf(b)];
  const shared = [...ours]
    .filter(([key]) => theirs.has(key))
    .map(([key, failed]) => failed + (theirs.get(key) as number));
  const [both, either] = [shared.filter((count) => count === 2).length, shared.filter((count) => count > 0).length];
  return shared.length >= SHARED.episodes * Math.min(ours.size, theirs.size) && both >= SHARED.failures * either;
}

/** The same suite, though each may have run it anew. */
export function holdSameSuite(a: Opened, b: Opened): boolean {
  const suiteOf = (run: Run): string => JSON.stringify([run.episodes.count, run.episodes.taskNames]);
  return "episodes" in a && "episodes" in b && a.monitors.length + b.monitors.length === 2 && suiteOf(a) === suiteOf(b);
}
