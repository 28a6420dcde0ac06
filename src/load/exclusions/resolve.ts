import { groupBy, unique } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { describeProblem, type Problem, quote, Refusal } from "../../formats/refusal";
import { type EpisodeKey, keyOf, keyText } from "../../run/episodes";
import type { Exclusion } from "../../run/exclusions";
import { type Notice, warning } from "../../run/notice";
import type { Identities } from "../assembly/episode-index";
import { loosely, misspelt, requireKnown, Stray } from "./names";
import type { Declaration } from "./read";
import { type PlaceInStudy, rowsMeantFor } from "./scope";

export interface Declared {
  rows: Declaration[];
  /** As a protocol plans them. A task whose only episode so far was lost is in no log. */
  tasks: string[];
  streams: string[];
  episodesPerTask: number;
  study: PlaceInStudy | undefined;
  /** Rows may be about episodes of other runs, or that are yet to be logged. One that fits none is then no refusal. */
  mayStray: boolean;
}

class Resolver {
  private readonly byId: Map<string, EpisodeKey[]>;
  private readonly known: Record<"task" | "stream", string[]>;
  /** Whether an id alone leaves open which task, or within a task which stream, is meant. */
  private readonly repeats: Record<"task" | "stream", boolean>;
  private readonly isShortOfPlan: (task: string) => boolean;

  constructor(episodes: Identities, { tasks, streams, episodesPerTask }: Declared) {
    const keys = episodes.id.map((_, e) => keyOf(episodes, e));
    const differ = (groups: Map<string, EpisodeKey[]>, role: "task" | "stream"): boolean =>
      [...groups.values()].some((alike) => alike.some((key) => key[role] !== alike[0][role]));
    this.byId = groupBy(keys, ({ episode }) => loosely(episode));
    this.known = {
      task: unique([...episodes.taskNames, ...tasks]),
      stream: unique([...episodes.streamNames, ...streams]),
    };
    const withinTasks = groupBy(keys, ({ task, episode }) => `${task}\0${episode}`);
    this.repeats = { task: differ(this.byId, "task"), stream: differ(withinTasks, "stream") };
    const tested = groupBy(
      keys.filter(({ split }) => split === "test"),
      ({ task }) => task,
    );
    this.isShortOfPlan = (task) => (tested.get(task)?.length ?? 0) < episodesPerTask;
  }

  /** Throws where the row could mean two things, or fits nothing. */
  resolve(row: Declaration): Exclusion {
    const refuse = (message: string, remedy: string): Refusal => new Refusal({ ...row.at, message, remedy });
    for (const role of ["task", "stream"] as const) {
      const name = row[role];
      if (name !== undefined) requireKnown(row, role, name, this.known[role]);
      else if (this.repeats[role]) {
        throw refuse(`Episode ids repeat from one ${role} to the next, and the row names none.`, `Add its ${role}.`);
      }
    }
    const alike = (this.byId.get(loosely(row.episode)) ?? []).filter((key) =>
      (["task", "stream", "split"] as const).every((role) => row[role] === undefined || row[role] === key[role]),
    );
    const found = alike.filter(({ episode }) => episode === row.episode);
    if (found.length === 0 && alike.length > 0) throw misspelt(row, "episode", row.episode, alike[0].episode);
    const { episode, reason, split = "test" } = row;
    const logged = found.find((key) => key.split === split);
    if (logged) return { ...logged, reason };
    if (found.length > 0) {
      const message = `Episode ${quote(episode)} is logged only in the ${found[0].split} split.`;
      throw refuse(message, `Add a column "split", with ${found[0].split} for that one, or test for a lost one.`);
    }
    const only = (names: string[]): string | undefined => (names.length === 1 ? names[0] : undefined);
    const task = row.task ?? only(this.known.task);
    if (task === undefined) {
      throw refuse(
        `No log has episode ${quote(episode)}, and the row names no task.`,
        "Correct its id, or add its task.",
      );
    }
    // A mistyped id looks like a lost episode, so the row or the plan has to say that one is lost.
    if (!row.isLost && !(split === "test" && this.isShortOfPlan(task))) {
      const message = `No log has the ${split} episode ${quote(episode)} of the task ${quote(task)}.`;
      throw new Stray({
        ...row.at,
        message,
        remedy: 'Correct the row, or if its log is lost, put yes in a column "lost".',
      });
    }
    return { task, episode, stream: row.stream ?? only(this.known.stream) ?? "", split, reason };
  }
}

/** Each declared episode once, with its whole key. */
export function resolveExclusions(
  declared: Declared,
  episodes: Identities,
): { exclusions: Exclusion[]; notices: Notice[] } {
  const { rows, study, mayStray } = declared;
  if (rows.length === 0) return { exclusions: [], notices: [] };
  const [resolver, isMeant] = [new Resolver(episodes, declared), rowsMeantFor(study)];
  const [found, strays, problems]: [Exclusion[], Problem[], Problem[]] = [[], [], []];
  for (const row of rows) {
    try {
      if (isMeant(row)) found.push(resolver.resolve(row));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      (mayStray && error instanceof Stray ? strays : problems).push(...error.problems);
    }
  }
  if (problems.length > 0) throw new Refusal(problems);
  const exclusions = [...groupBy(found, keyText).values()].map((alike) => ({
    ...alike[0],
    reason: unique(alike.map(({ reason }) => reason)).join("; "),
  }));
  if (strays.length === 0) return { exclusions, notices: [] };
  const listed = strays.slice(0, 3).map(describeProblem).join(" ");
  const message = `No episode is excluded by ${counted(strays.length, "row")}. ${listed}`;
  return { exclusions, notices: [warning("exclusions-unmatched", message)] };
}
