import { gather, groupBy, indicesWhere } from "../../basics/arrays";
import { type Episodes, TRAIN } from "../../run/episodes";
import type { Series } from "../../run/series";

/** So many different scores do not come twice in one order by chance. */
const TELLING_VALUES = 8;
const HASHED_SAMPLES = 4;

const valuesOf = ({ start, stop, value }: Series, e: number): Float64Array => value.subarray(start[e], stop[e]);

function areEqual(a: Float64Array, b: Float64Array): boolean {
  return a.length === b.length && a.every((value, i) => Object.is(value, b[i]));
}

/** A hash that costs a few samples of each episode. */
function sketchOf({ start, stop, value }: Series, e: number): number {
  const length = stop[e] - start[e];
  let sketch = length;
  for (let i = 0; i < HASHED_SAMPLES && length > 0; i++) {
    const sample = value[start[e] + Math.floor((i * length) / HASHED_SAMPLES)];
    sketch = sketch * 1.01 + (Number.isFinite(sample) ? sample : 0);
  }
  return sketch;
}

/**
 * The episodes that have the very scores and outcome of another in their stream, each with that other. Of equal ones
 * a test episode is the original, and then the one with the shortest name. Across streams, the same rollouts are
 * scored again on purpose.
 */
export function findCopies(
  episodes: Pick<Episodes, "id" | "task" | "taskNames" | "stream" | "split" | "failed">,
  scores: Series[],
): Map<number, number> {
  const { id, task, taskNames, stream, split, failed } = episodes;
  const copies = new Map<number, number>();
  if (scores.length === 0) return copies;
  const nameLength = (e: number): number => taskNames[task[e]].length + id[e].length;
  const isTelling = (e: number): boolean => new Set(valuesOf(scores[0], e)).size >= TELLING_VALUES;
  const areSame = (a: number, b: number): boolean =>
    stream[a] === stream[b] &&
    failed[a] === failed[b] &&
    scores.every((series) => areEqual(valuesOf(series, a), valuesOf(series, b)));
  const evaluated = indicesWhere(split.length, (e) => split[e] !== TRAIN);
  const sketches = gather(evaluated, (e) => sketchOf(scores[0], e));
  const repeated = new Set(sketches.toSorted().filter((sketch, i, sorted) => i > 0 && sketch === sorted[i - 1]));
  const suspects = repeated.size > 0 ? evaluated.filter((_, i) => repeated.has(sketches[i])) : [];
  for (const alike of groupBy(suspects, (e) => sketchOf(scores[0], e)).values()) {
    const telling = alike.filter(isTelling).sort((a, b) => split[a] - split[b] || nameLength(a) - nameLength(b));
    for (const same of groupBy(telling, (e) => `${stream[e]} ${failed[e]} ${valuesOf(scores[0], e)}`).values()) {
      for (const e of same.slice(1)) if (areSame(same[0], e)) copies.set(e, same[0]);
    }
  }
  return copies;
}
