import { groupBy, listSome, unique } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { type Problem, quote, Refusal } from "../../formats/refusal";
import { type EpisodeKey, keyOf, keyText } from "../../run/episodes";
import type { Exclusion } from "../../run/exclusions";
import { type Notice, warning } from "../../run/notice";
import type { Identities } from "../assembly/episode-index";
import type { Declaration } from "./read";

/** The names that a protocol plans. A task whose only episode so far was lost is in no log. */
interface Planned {
  tasks: string[];
  streams: string[];
}

export interface Declared extends Planned {
  rows: Declaration[];
}

/** What is left of a name after a spreadsheet or a hurried hand: its words with no case, and its numbers' values. */
function loosely(name: string): string {
  const plain = name.normalize("NFKC").toLowerCase();
  const number = Number(plain.replace(",", "."));
  if (plain !== "" && Number.isSafeInteger(number)) return `${number}`;
  return (
    plain
      .match(/\p{L}+|\d+/gu)
      ?.join(" ")
      .replace(/\b0+(?=\d)/g, "") ?? plain
  );
}

class Resolver {
  private readonly byId: Map<string, EpisodeKey[]>;
  private readonly known: Record<"task" | "stream", string[]>;
  /** Whether an id alone leaves open which task, or within a task which stream, is meant. */
  private readonly repeats: Record<"task" | "stream", boolean>;

  constructor(episodes: Identities, planned: Planned) {
    const keys = episodes.id.map((_, e) => keyOf(episodes, e));
    const differ = (groups: Map<string, EpisodeKey[]>, role: "task" | "stream"): boolean =>
      [...groups.values()].some((alike) => alike.some((key) => key[role] !== alike[0][role]));
    this.byId = groupBy(keys, ({ episode }) => loosely(episode));
    this.known = {
      task: unique([...episodes.taskNames, ...planned.tasks]),
      stream: unique([...episodes.streamNames, ...planned.streams]),
    };
    const withinTasks = groupBy(keys, ({ task, episode }) => `${task}\0${episode}`);
    this.repeats = { task: differ(this.byId, "task"), stream: differ(withinTasks, "stream") };
  }

  /** Null for a row about a task or a stream that the run does not have. Throws where the row could mean two things. */
  resolve(row: Declaration): Exclusion | null {
    const refuse = (message: string, remedy: string): Refusal => new Refusal({ ...row.at, message, remedy });
    const misspelt = (role: string, name: string, meant: string): Refusal =>
      refuse(`The run has no ${role} ${quote(name)}, but it has ${quote(meant)}.`, "Write it as the logs do.");
    for (const role of ["task", "stream"] as const) {
      const name = row[role];
      if (name === undefined && this.repeats[role]) {
        throw refuse(`Episode ids repeat from one ${role} to the next, and the row names none.`, `Add its ${role}.`);
      }
      if (name === undefined || this.known[role].includes(name)) continue;
      const meant = this.known[role].find((own) => loosely(own) === loosely(name));
      if (meant === undefined) return null;
      throw misspelt(role, name, meant);
    }
    const alike = (this.byId.get(loosely(row.episode)) ?? []).filter((key) =>
      (["task", "stream", "split"] as const).every((role) => row[role] === undefined || row[role] === key[role]),
    );
    const found = alike.filter(({ episode }) => episode === row.episode);
    if (found.length === 0 && alike.length > 0) throw misspelt("episode", row.episode, alike[0].episode);
    const { episode, reason, split = "test" } = row;
    const logged = found.find((key) => key.split === split);
    if (logged) return { ...logged, reason };
    if (found.length > 0) {
      const message = `Episode ${quote(episode)} is logged only in the ${found[0].split} split.`;
      throw refuse(message, `Add a column "split", with ${found[0].split} for that one, or test for a lost one.`);
    }
    const only = (names: string[]): string | undefined => (names.length === 1 ? names[0] : undefined);
    const task = row.task ?? only(this.known.task);
    if (task === undefined)
      throw refuse(`No log has episode ${quote(episode)}, and the row names no task.`, "Add its task.");
    return { task, episode, stream: row.stream ?? only(this.known.stream) ?? "", split, reason };
  }
}

/** Each declared episode once, with its whole key. */
export function resolveExclusions(
  { rows, ...planned }: Declared,
  episodes: Identities,
): { exclusions: Exclusion[]; notices: Notice[] } {
  if (rows.length === 0) return { exclusions: [], notices: [] };
  const resolver = new Resolver(episodes, planned);
  const [found, strays, problems]: [Exclusion[], Declaration[], Problem[]] = [[], [], []];
  for (const row of rows) {
    try {
      const exclusion = resolver.resolve(row);
      if (exclusion) found.push(exclusion);
      else strays.push(row);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new Refusal(problems);
  const exclusions = [...groupBy(found, keyText).values()].map((alike) => ({
    ...alike[0],
    reason: unique(alike.map(({ reason }) => reason)).join("; "),
  }));
  const names = unique(strays.map(({ task, stream }) => quote([task, stream].filter(Boolean).join(", "))));
  const message = `No episode is excluded by ${counted(strays.length, "row")} of ${strays[0]?.at.file}, since the run has no such task or stream: ${listSome(names, 5)}.`;
  return { exclusions, notices: strays.length > 0 ? [warning("exclusions-unmatched", message)] : [] };
}
