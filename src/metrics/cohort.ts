import { groupBy, inReadingOrder } from "../basics/arrays";
import { Refusal } from "../formats/refusal";
import { type Episodes, TEST } from "../run/episodes";
import type { Run } from "../run/run";
import { createCache } from "./cache";
import { checkSettings } from "./check-settings";
import type { Filters } from "./settings";

/** Episodes by outcome, as indices into the run's. */
export interface Outcomes {
  failures: Int32Array;
  successes: Int32Array;
}

export interface CohortTask extends Outcomes {
  /** Into the run's task names. */
  index: number;
  name: string;
  /** These three are indices of episodes. Of equally long ones, the first is taken. */
  shortestSuccess: number | null;
  shortest: number;
  longest: number;
}

/** The test episodes that pass the filters. Every reported figure comes from them. */
export interface Cohort extends Outcomes {
  /** Tells this cohort from the run's others. */
  key: string;
  episodes: Episodes;
  /** Both outcomes, in the run's order. */
  members: Int32Array;
  /** In reading order, as are the streams. */
  tasks: CohortTask[];
  /** The tasks with both outcomes. */
  ranked: CohortTask[];
  streams: { index: number; name: string }[];
}

export function byOutcome({ failed }: Episodes, members: number[]): Outcomes {
  return {
    failures: new Int32Array(members.filter((e) => failed[e])),
    successes: new Int32Array(members.filter((e) => !failed[e])),
  };
}

function describeTask(episodes: Episodes, index: number, members: number[]): CohortTask {
  const { end } = episodes;
  const shorter = (a: number, b: number): number => (end[b] < end[a] ? b : a);
  const outcomes = byOutcome(episodes, members);
  return {
    ...outcomes,
    index,
    name: episodes.taskNames[index],
    shortestSuccess: outcomes.successes.length > 0 ? outcomes.successes.reduce(shorter) : null,
    shortest: members.reduce(shorter),
    longest: members.reduce((a, b) => (end[b] > end[a] ? b : a)),
  };
}

function passing(names: string[], filter: string[]): boolean[] {
  const wanted = new Set(filter);
  return names.map((name) => wanted.size === 0 || wanted.has(name));
}

function selectCohort(episodes: Episodes, settings: Filters, key: string): Cohort {
  const { taskNames, streamNames, task, stream, split } = episodes;
  const [taskPasses, streamPasses] = [passing(taskNames, settings.tasks), passing(streamNames, settings.streams)];
  const members: number[] = [];
  for (let e = 0; e < episodes.count; e++) {
    if (split[e] === TEST && taskPasses[task[e]] && streamPasses[stream[e]]) members.push(e);
  }
  if (members.length === 0) {
    throw new Refusal({ message: "No test episode is in the chosen tasks and streams.", remedy: "Widen the filters." });
  }
  const tasks = inReadingOrder(
    [...groupBy(members, (e) => task[e])].map(([index, own]) => describeTask(episodes, index, own)),
    ({ name }) => name,
  );
  const streams = [...new Set(members.map((e) => stream[e]))].map((index) => ({ index, name: streamNames[index] }));
  return {
    ...byOutcome(episodes, members),
    key,
    episodes,
    members: new Int32Array(members),
    tasks,
    ranked: tasks.filter(({ failures, successes }) => failures.length > 0 && successes.length > 0),
    streams: inReadingOrder(streams, ({ name }) => name),
  };
}

const cohorts = createCache<Cohort>(4);

export function cohortOf(run: Run, settings: Filters): Cohort {
  checkSettings(run, { tasks: settings.tasks, streams: settings.streams });
  const key = JSON.stringify([settings.tasks, settings.streams]);
  return cohorts(run, key, () => selectCohort(run.episodes, settings, key));
}
