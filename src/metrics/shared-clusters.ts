import { concat, groupBy, unique } from "../basics/arrays";
import { createCache } from "./cache";
import { type Clusters, clustersOf } from "./clusters";
import type { Cohort, CohortTask } from "./cohort";

/** No cluster spans two tasks. Tasks of one name that are summed together must number theirs alike. */
export interface ClusteredTask {
  name: string;
  /** Of its failures, and then its successes. */
  clusters: Clusters;
}

export const episodesOf = ({ failures, successes }: CohortTask): Int32Array =>
  new Int32Array(concat([failures, successes]));

const own = createCache<Clusters>(1);

export const clustersIn = ({ episodes }: Cohort, task: CohortTask): Clusters =>
  own(task, "", () => clustersOf(episodes, episodesOf(task)));

/** What other runs know each episode by: its id, and its stream too where the id alone stands for several starts. */
function keysOf(cohort: Cohort, task: CohortTask): string[] {
  const { id, stream, streamNames, cluster } = cohort.episodes;
  const members = Array.from(episodesOf(task));
  const alike = groupBy(members, (e) => id[e]);
  const isTelling = (e: number): boolean =>
    (alike.get(id[e]) as number[]).every((other) => cluster[other] === cluster[e]);
  return members.map((e) => (streamNames.length === 1 || isTelling(e) ? id[e] : `${id[e]}\0${streamNames[stream[e]]}`));
}

/** One task in several runs. Clusters that have an episode in common become one. */
function joinClusters(tasks: { cohort: Cohort; task: CohortTask }[]): Clusters[] {
  const parent: number[] = [];
  const rootOf = (node: number): number => {
    let root = node;
    while (parent[root] !== root) root = parent[root] = parent[parent[root]];
    return root;
  };
  const known = new Map<string, number>();
  const nodes = tasks.map(({ cohort, task }) => {
    const { of, count } = clustersIn(cohort, task);
    const first = parent.length;
    for (let c = 0; c < count; c++) parent.push(first + c);
    keysOf(cohort, task).forEach((key, i) => {
      const earlier = known.get(key);
      if (earlier === undefined) known.set(key, first + of[i]);
      else parent[rootOf(first + of[i])] = rootOf(earlier);
    });
    return of.map((c) => first + c);
  });
  const numbers = new Map(unique(parent.map((_, node) => rootOf(node))).map((root, number) => [root, number]));
  return nodes.map((of) => ({ of: of.map((node) => numbers.get(rootOf(node)) as number), count: numbers.size }));
}

const serials = new WeakMap<Cohort, number>();
let nextSerial = 0;

function serialOf(cohort: Cohort): number {
  if (!serials.has(cohort)) serials.set(cohort, nextSerial++);
  return serials.get(cohort) as number;
}

const shared = createCache<WeakMap<CohortTask, Clusters>>(32);

/** Repeats often share rollouts. This numbers the clusters of each task across all of these cohorts. */
export function sharedClusters(all: Cohort[]): (task: CohortTask) => Clusters {
  const cohorts = unique(all);
  if (cohorts.length === 1) return (task) => clustersIn(cohorts[0], task);
  const byTask = shared(cohorts[0], cohorts.map(serialOf).join(), () => {
    const tasks = cohorts.flatMap((cohort) => cohort.tasks.map((task) => ({ cohort, task })));
    const joined = [...groupBy(tasks, ({ task }) => task.name).values()].flatMap((alike) =>
      joinClusters(alike).map((clusters, i) => [alike[i].task, clusters] as const),
    );
    return new WeakMap(joined);
  });
  return (task) => byTask.get(task) as Clusters;
}

function matchMembers(a: Cohort, b: Cohort): boolean {
  const [x, y] = [a.episodes, b.episodes];
  const isAlike = (e: number, f: number): boolean =>
    x.id[e] === y.id[f] &&
    x.failed[e] === y.failed[f] &&
    x.taskNames[x.task[e]] === y.taskNames[y.task[f]] &&
    (a.streams.length + b.streams.length === 2 || x.streamNames[x.stream[e]] === y.streamNames[y.stream[f]]);
  return a.members.length === b.members.length && a.members.every((e, i) => isAlike(e, b.members[i]));
}

const matches = createCache<boolean>(256);

/** The same test episodes with the same outcomes, member for member. */
export const holdSameEpisodes = (a: Cohort, b: Cohort): boolean =>
  a === b || matches(a, `${serialOf(b)}`, () => matchMembers(a, b));
