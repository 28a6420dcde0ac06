import { groupBy, indicesWhere } from "../../basics/arrays";
import { Refusal } from "../../formats/refusal";
import { NONE } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import { fileOf } from "../mapping/mapped-table";
import type { Assembly } from "./assembly";
import { episodeFacts } from "./episode-facts";

/** Each episode's initial state, where a column tells it. A guessed one must repeat within a task. */
function statesOf({ timelines, episodes: { task } }: Assembly, { columns }: Manifest): Int32Array | null {
  const named = timelines.find(({ log }) => log.roles.cluster.length > 0)?.log;
  if (!named) return null;
  const [fact] = episodeFacts(timelines, (_, name) => name === named.roles.cluster[0]);
  if (!fact && columns?.cluster) {
    const message = "It must have one value for each episode, to say which of them began alike.";
    throw new Refusal({
      file: fileOf(named),
      column: columns.cluster,
      message,
      remedy: "Fill it in, or name another.",
    });
  }
  const known = fact ? indicesWhere(task.length, (e) => fact.level[e] !== NONE) : [];
  const repeats = new Set(known.map((e) => `${task[e]} ${fact.level[e]}`)).size < known.length;
  return repeats || columns?.cluster ? fact.level : null;
}

/**
 * Numbers the episodes of one task that began from the same state: by the cluster column, or else by an id that
 * streams share. Where streams outnumber the ids, an id counts attempts and names no state.
 */
export function findClusters(assembly: Assembly, manifest: Manifest): Int32Array {
  const { id, task, split, stream, streamNames } = assembly.episodes;
  const states = statesOf(assembly, manifest);
  const cluster = Int32Array.from(id.keys());
  if (!states && (manifest.columns?.cluster === null || streamNames.length === 1)) return cluster;
  let count = 0;
  for (const members of groupBy(id.keys(), (e) => task[e] * 3 + split[e]).values()) {
    const sharesIds = new Set(members.map((e) => stream[e])).size <= new Set(members.map((e) => id[e])).size;
    const stateOf = (e: number): string | number => {
      if (states) return states[e] === NONE ? `${e}` : states[e];
      return sharesIds ? id[e] : e;
    };
    for (const alike of groupBy(members, stateOf).values()) {
      for (const e of alike) cluster[e] = count;
      count++;
    }
  }
  return cluster;
}
