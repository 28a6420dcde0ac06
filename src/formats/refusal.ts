/** One thing wrong with the input. Plain data, so that it crosses a worker's boundary. */
export interface Problem {
  file?: string;
  /** Such as "line 3" or "record 12". */
  place?: string;
  column?: string;
  message: string;
  remedy: string;
  /** Set where a caller may expect this very problem. */
  code?: "no-test-episode" | "no-such-label";
}

export const LISTED_PROBLEMS = 20;

export function describeProblem({ file, place, column, message, remedy }: Problem): string {
  const where = [file, place, column === undefined ? undefined : `column ${quote(column)}`].filter(Boolean).join(", ");
  return `${where ? `${where}: ` : ""}${message} ${remedy}`.trimEnd();
}

/** Input that cannot give a trustworthy number. Every other error is a fault of ours. */
export class Refusal extends Error {
  readonly problems: Problem[];
  /** How many more problems there are than those listed. */
  readonly unlisted: number;

  constructor(problems: Problem | Problem[], total = 0) {
    const all = [problems].flat();
    const listed = all.slice(0, LISTED_PROBLEMS);
    const unlisted = Math.max(total, all.length) - listed.length;
    super([...listed.map(describeProblem), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])].join("\n"));
    this.problems = listed;
    this.unlisted = unlisted;
  }
}

/** A user's text inside a message: short, on one line, with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
}
