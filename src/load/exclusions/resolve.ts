import { groupBy, listSome, unique } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { describeProblem, type Problem, quote, Refusal } from "../../formats/refusal";
import { type EpisodeKey, keyOf, keyText } from "../../run/episodes";
import type { Exclusion } from "../../run/exclusions";
import { type Notice, warning } from "../../run/notice";
import { LABELS, type Label, type Labels } from "../../run/study-file";
import type { Identities } from "../assembly/episode-index";
import type { Declaration } from "./read";

/** A run's own labels, and the values that each label has over all the runs of its study, once those are known. */
export interface PlaceInStudy {
  own: Labels;
  all: Partial<Record<Label, string[]>>;
}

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

/** A row that fits nothing in this run. */
class Stray extends Refusal {}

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

const misspelt = ({ at }: Declaration, what: string, name: string, meant: string): Refusal =>
  new Refusal({
    ...at,
    message: `There is no ${what} ${quote(name)}, but there is ${quote(meant)}.`,
    remedy: "Write it so.",
  });

function requireKnown(row: Declaration, what: string, name: string, known: string[]): void {
  if (known.includes(name)) return;
  const meant = known.find((own) => loosely(own) === loosely(name));
  if (meant !== undefined) throw misspelt(row, what, name, meant);
  const message = `There is no ${what} ${quote(name)}, only ${listSome(known.map(quote), 5)}.`;
  throw new Stray({ ...row.at, message, remedy: "Correct the name, or remove the row." });
}

/** A column of notes may have any name, but one that holds a label's value was meant to narrow the row. */
function refuseUnreadLabel({ at, unread }: Declaration, label: Label, known: string[]): void {
  const found = unread.find(({ text }) => text && known.some((name) => loosely(name) === loosely(text)));
  if (!found) return;
  const message = `The column ${quote(found.column)} names a ${label}, but its heading does not say so.`;
  throw new Stray({ ...at, message, remedy: `Head it ${quote(label)}.` });
}

/** A label narrows a row to the runs that have its value. Ids repeat between runs, so it is never passed over. */
function isMeantFor(row: Declaration, place: PlaceInStudy | undefined): boolean {
  return LABELS.every((label) => {
    const [name, known] = [row.labels[label], place ? place.all[label] : []];
    if (known === undefined) return true;
    if (name === undefined) {
      refuseUnreadLabel(row, label, known);
      return true;
    }
    if (known.length === 0) {
      throw new Stray({
        ...row.at,
        message: `The row is for the ${label} ${quote(name)}, but no run here is labelled with a ${label}.`,
        remedy: "Open the whole study, or empty that cell if the row holds for these logs and all their monitors.",
        code: "no-such-label",
      });
    }
    requireKnown(row, label, name, known);
    return name === place?.own[label];
  });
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
  const resolver = new Resolver(episodes, declared);
  const [found, strays, problems]: [Exclusion[], Problem[], Problem[]] = [[], [], []];
  for (const row of rows) {
    try {
      if (isMeantFor(row, study)) found.push(resolver.resolve(row));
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
