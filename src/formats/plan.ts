/** What a column is wanted for. A "stamp" is a time or date that may instead be a fact about its episode. */
export type Use = "episode" | "id" | "outcome" | "flag" | "time" | "stamp" | "onset" | "alarm" | "length" | "number";

/** All that a reader knows of roles. Keys are plain names. */
export interface Plan {
  named: Map<string, Use>;
  /** These match after any prefix, too. */
  guessed: Map<string, Use>;
  /** Whether every other column may be a monitor. */
  otherwise: "number" | "spare";
}

/** Without case, spaces and punctuation. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;

/** The same, without a `prefix/` or `prefix.`. */
export const baseName = (name: string): string => plainName(name.replace(/^.*[/.](?=.*[\p{L}\p{N}])/su, ""));

/** Thousands of files ask about the same few names. */
const known = new WeakMap<Plan, Map<string, Use | undefined>>();

export function plannedUse(plan: Plan, name: string): Use | undefined {
  const { named, guessed } = plan;
  const uses = known.get(plan) ?? new Map<string, Use | undefined>();
  if (!uses.has(name)) {
    known.set(plan, uses);
    uses.set(name, named.get(plainName(name)) ?? guessed.get(plainName(name)) ?? guessed.get(baseName(name)));
  }
  return uses.get(name);
}

export const isTime = (use: Use | undefined): boolean => use === "time" || use === "stamp";

/**
 * How cells are read. Ids and flags stay text, so 007 is not 7, and only a flag's text can be a list. A time is a
 * number or a date. A spare column is one that nothing asks for: it is kept only while it is repetitive.
 */
export type Mode = "id" | "flag" | "time" | "number" | "spare";

const MODES: Record<Use, Mode> = {
  episode: "id",
  id: "id",
  outcome: "flag",
  flag: "flag",
  time: "time",
  stamp: "time",
  onset: "time",
  alarm: "time",
  length: "number",
  number: "number",
};

export const isText = (mode: Mode): boolean => mode === "id" || mode === "flag";

/** Each column's mode. With no time in the header nothing is spare, since any column may be the time. */
export function modesFor(plan: Plan, header: string[]): (name: string) => Mode {
  const otherwise = header.some((name) => isTime(plannedUse(plan, name))) ? plan.otherwise : "number";
  return (name) => {
    const use = plannedUse(plan, name);
    return use ? MODES[use] : otherwise;
  };
}

const QUESTIONS = {
  used: (use) => use !== undefined,
  episode: (use) => use === "episode",
  outcome: (use) => use === "outcome",
  episodeOrOutcome: (use) => use === "episode" || use === "outcome",
  id: (use) => use === "id",
  alarm: (use) => use === "alarm",
  length: (use) => use === "length",
  time: (use) => use === "time",
  stamp: (use) => use === "stamp",
  timeOrStamp: isTime,
} satisfies Record<string, (use: Use | undefined) => boolean>;

export type Question = keyof typeof QUESTIONS;

/** What a reader asked of its plan to find rows and columns. A plan that answers alike gives the same ones. */
export type Assumptions = Map<Question, Map<string, boolean>>;

/** Answers a reader's questions about columns, and records them. */
export class PlanProbe {
  constructor(
    private readonly plan: Plan,
    readonly assumptions: Assumptions = new Map(),
  ) {}

  is(question: Question, name: string): boolean {
    let answers = this.assumptions.get(question);
    if (!answers) {
      answers = new Map();
      this.assumptions.set(question, answers);
    }
    let answer = answers.get(name);
    if (answer === undefined) {
      answer = QUESTIONS[question](plannedUse(this.plan, name));
      answers.set(name, answer);
    }
    return answer;
  }
}

export const holdUnder = (plan: Plan, assumptions: Assumptions): boolean =>
  [...assumptions].every(([question, answers]) =>
    [...answers].every(([name, answer]) => QUESTIONS[question](plannedUse(plan, name)) === answer),
  );
