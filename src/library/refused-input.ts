import { type Problem, Refusal } from "../formats/refusal";
import type { Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Mapping } from "./options";

export interface Answer {
  /** What it makes of the log, never the ranking that it would give. */
  label: string;
  /** Distinct values of the column that it names. */
  examples: string[];
  /** Lay these over the options of the call that was refused. */
  options: Mapping;
}

export interface Question {
  text: string;
  /** The likeliest first. */
  answers: Answer[];
}

function differing(from: object, to: object): Record<string, unknown> {
  const before = new Map(Object.entries(from));
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(before.get(key)) !== JSON.stringify(value);
  return Object.fromEntries(Object.entries(to).filter(differs));
}

/** An answer is a whole run.json. A caller needs only what is new in it, with the roles that it had named itself. */
function questionOf({ question, reading }: Refused, given: Mapping): Question | null {
  if (!question || !reading || question.answers.length === 0) return null;
  const answers = question.answers.map(({ label, examples = [], manifest }) => {
    const options = differing(reading.manifest, manifest);
    if (options.columns)
      options.columns = { ...given.columns, ...differing(reading.manifest.columns ?? {}, options.columns) };
    return { label, examples, options };
  });
  return { text: question.text, answers };
}

/** Input that cannot give a trustworthy number. Any other error is a fault in timertrap. */
export class RefusedInput extends Error {
  override readonly name = "RefusedInput";
  /** The message without the question. */
  readonly reason: string;
  /** Each with its file, place and remedy, as far as it has them. */
  readonly problems: Problem[];
  /** Set where other options would let the run open. */
  readonly question: Question | null;

  constructor(refused: Refused, given: Mapping = {}) {
    const question = questionOf(refused, given);
    const { message, problems } = new Refusal(refused.problems, refused.problems.length + refused.unlisted);
    const answers = question?.answers.map(({ label, options }) => `  ${label}: pass ${JSON.stringify(options)}`);
    super(question ? [message, "", question.text, answers].flat().join("\n") : message);
    this.reason = message;
    this.problems = problems;
    this.question = question;
  }
}

export interface Noting {
  /** Gets what the command says on standard error, such as a study's proposed labels or one of its runs that was refused. */
  onNote?(text: string, refused?: RefusedInput): void;
}

export function asRefusedInput(error: unknown, given?: Mapping): unknown {
  const refused = refusedOf(error);
  return refused ? new RefusedInput(refused, given) : error;
}
