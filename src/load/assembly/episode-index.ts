import { byText, unique } from "../../basics/arrays";
import { wordAt } from "../../formats/column";
import { checkLimit } from "../../formats/limits";
import { type Problem, quote } from "../../formats/refusal";
import { NONE } from "../../formats/spans";
import { type Episodes, SPLITS, type Split } from "../../run/episodes";
import { IDENTITY_ROLES } from "../../run/roles";
import { Problems } from "../doubt";
import { fileOf, type KeyedTable } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";

/** An episode's value in each slot of identity, as far as any table has told it, and where it was first met. */
interface Entry {
  ids: (string | undefined)[];
  log: KeyedTable;
  row: number;
}

export type Identities = Pick<
  Episodes,
  "count" | "taskNames" | "streamNames" | "id" | "task" | "stream" | "split" | "logOrder"
>;

type IdentityRole = (typeof IDENTITY_ROLES)[number];

const ONLY = "all";

/** The run's episodes, which tables join on the slots that they share. */
export class EpisodeIndex {
  private readonly slots: string[];
  private readonly slotsOf: Map<IdentityRole, number[]>;
  private entries: Entry[] = [];
  readonly identities: Identities;
  /** For each table, the episode of each of its keys. */
  private readonly episodeOfKey = new Map<KeyedTable, number[]>();

  constructor(logs: KeyedTable[], namesInOrder?: { tasks: string[]; streams: string[] }) {
    this.slots = [...new Set(logs.flatMap(({ identity }) => [...identity.keys()]))].sort(
      (a, b) => a.length - b.length || byText(a, b),
    );
    this.slotsOf = new Map(
      IDENTITY_ROLES.map((role) => [role, [...this.slots.keys()].filter((slot) => this.slots[slot].startsWith(role))]),
    );
    // Those that tell episodes apart best go first; among equals, episode tables.
    const ordered = logs.toSorted((a, b) => b.identity.size - a.identity.size || byText(a.holds, b.holds));
    for (const log of ordered) this.episodeOfKey.set(log, this.match(log, true));
    checkLimit("episodes", this.entries.length, fileOf(ordered[0]));

    const met = this.entries;
    const all = (role: IdentityRole, otherwise: string): string[] =>
      met.map((entry) => this.valueOf(entry, role) ?? otherwise);
    const [ids, splits] = [all("episode", ""), all("split", "test")];
    const [taskNames, task] = coded(all("task", ONLY), namesInOrder?.tasks);
    const [streamNames, stream] = coded(all("stream", ONLY), namesInOrder?.streams);
    const order = met
      .map((_, at) => at)
      .sort(
        (a, b) => stream[a] - stream[b] || task[a] - task[b] || byText(ids[a], ids[b]) || byText(splits[a], splits[b]),
      );
    const logOrder = new Int32Array(order);
    const rank = new Int32Array(order.length);
    for (let e = 0; e < order.length; e++) rank[order[e]] = e;
    for (const [log, episodes] of this.episodeOfKey) {
      this.episodeOfKey.set(
        log,
        episodes.map((at) => rank[at]),
      );
    }
    this.entries = order.map((at) => met[at]);
    this.identities = {
      count: order.length,
      taskNames,
      task: logOrder.map((at) => task[at]),
      streamNames,
      stream: logOrder.map((at) => stream[at]),
      id: order.map((at) => ids[at]),
      split: new Uint8Array(order.map((at) => SPLITS.indexOf(splits[at] as Split))),
      logOrder,
    };
  }

  /** The timeline, numbered by the run's episodes. Rows of an episode that the run lacks belong to none. */
  join(timeline: Timeline): Timeline {
    const { log } = timeline;
    const known = [...this.episodeOfKey].find(([{ keys }]) => keys === log.keys);
    const episodes = known?.[1] ?? this.match(log, false);
    const [start, stop, kept] = [timeline.start, timeline.stop, timeline.kept].map((byKey) => {
      const byEpisode = new Int32Array(this.identities.count);
      for (let key = 0; key < episodes.length; key++) if (episodes[key] !== NONE) byEpisode[episodes[key]] = byKey[key];
      return byEpisode;
    });
    const episodeOf = { ...log.keys, values: log.keys.values.map((key) => episodes[key] ?? NONE) };
    return { ...timeline, start, stop, kept, episodeOf };
  }

  /** Such as: episode "3" of task "lift". */
  label(episode: number): string {
    const entry = this.entries[episode];
    const parts = (["task", "stream", "split"] as const).flatMap((role) => {
      const value = this.valueOf(entry, role);
      return value === undefined ? [] : `${role} ${quote(value)}`;
    });
    return `episode ${quote(this.valueOf(entry, "episode") ?? "")}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`;
  }

  locate(episode: number): Pick<Problem, "file" | "place"> {
    const { log, row } = this.entries[episode];
    return log.table.locate(row);
  }

  /** The episode of each of the table's keys. Unless the table may add episodes, one that is unknown is NONE. */
  private match(log: KeyedTable, mayAdd: boolean): number[] {
    const { identity, keys } = log;
    checkLimit("episodes", keys.firstRows.length, fileOf(log));
    const columns = this.slots.map((slot) => identity.get(slot));
    const indexes = this.indexesFor(columns.map(Boolean));
    const problems = new Problems();
    const claimed = new Set<number>();
    const episodes = keys.firstRows.map((row) => {
      const ids = columns.map((text) => text && wordAt(text, row));
      const found = indexes.flatMap(({ shared, index }) => index.get(project(ids, shared)) ?? []);
      if (found.length === 0) return mayAdd ? this.entries.push({ ids, log, row }) - 1 : NONE;
      const entry = this.entries[found[0]];
      if (found.length > 1 || claimed.has(found[0])) problems.add(() => this.ambiguity(log, row, found));
      else if (mayAdd) entry.ids = entry.ids.map((id, slot) => id ?? ids[slot]);
      claimed.add(found[0]);
      return found[0];
    });
    problems.refuse();
    return episodes;
  }

  /** Episodes that were told with different slots need an index each. */
  private indexesFor(has: boolean[]): { shared: number[]; index: Map<string, number[]> }[] {
    const indexes = new Map<string, { shared: number[]; index: Map<string, number[]> }>();
    const own = [...has.keys()].filter((slot) => has[slot]);
    for (const [episode, { ids }] of this.entries.entries()) {
      const shared = own.filter((slot) => ids[slot] !== undefined);
      const name = shared.join();
      const found = indexes.get(name) ?? { shared, index: new Map<string, number[]>() };
      indexes.set(name, found);
      const key = project(ids, shared);
      found.index.set(key, [...(found.index.get(key)?.slice(0, 1) ?? []), episode]);
    }
    return [...indexes.values()];
  }

  private ambiguity(log: KeyedTable, row: number, found: number[]): Problem {
    const { log: other } = this.entries[found[0]];
    const [full, lacking] = found.length > 1 ? [other, log] : [log, other];
    const roles = [...full.identity.keys()]
      .filter((slot) => !lacking.identity.has(slot))
      .map((slot) => slot.split(":")[0]);
    return {
      ...log.table.locate(row),
      message: `It cannot be joined to ${fileOf(other)}: several episodes share the id of ${this.label(found[0])}.`,
      remedy: `Add the ${[...new Set(roles)].join(" and ") || "identifying"} column to ${fileOf(lacking)}.`,
    };
  }

  private valueOf({ ids }: Entry, role: IdentityRole): string | undefined {
    const slots = this.slotsOf.get(role) as number[];
    let value: string | undefined;
    for (let i = 0; i < slots.length; i++) {
      const id = ids[slots[i]];
      if (id) value = value === undefined ? id : `${value} / ${id}`;
    }
    return value;
  }
}

const project = (ids: Entry["ids"], slots: number[]): string => slots.map((slot) => ids[slot]).join("\0");

/** The distinct values, sorted, but for those that `order` lists, which go first. Then each value's place among them. */
export function coded(values: string[], order: string[] = []): [string[], Int32Array] {
  const distinct = new Set(values);
  const names = unique([...order.filter((name) => distinct.has(name)), ...[...distinct].sort(byText)]);
  const codes = new Map(names.map((name, code) => [name, code]));
  return [names, new Int32Array(values.map((value) => codes.get(value) as number))];
}
