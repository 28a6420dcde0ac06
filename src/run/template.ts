import { quote, Refusal } from "../formats/refusal";
import { MANIFEST_FILE } from "./manifest";

/** A pattern such as task{task}--ep{episode}: one more literal than names, around and between them. */
export interface Template {
  names: string[];
  literals: string[];
}

export function parseTemplate(pattern: string): Template {
  const parts = pattern.split(/\{([^{}]+)\}/);
  const names = parts.filter((_, i) => i % 2 === 1).map((name) => name.trim());
  const literals = parts.filter((_, i) => i % 2 === 0);
  const faults: [boolean, string][] = [
    [names.length === 0, "has no {name}"],
    [names.includes("") || literals.some((literal) => /[{}]/.test(literal)), "has a brace that encloses no name"],
    [literals.slice(1, -1).includes(""), "has two names with nothing between them"],
    [new Set(names).size < names.length, "uses a name twice"],
  ];
  const fault = faults.find(([found]) => found)?.[1];
  if (!fault) return { names, literals };
  const remedy = 'Write a template such as "task{task}--ep{episode}"; it is no regular expression.';
  throw new Refusal({
    file: MANIFEST_FILE,
    place: "at derive",
    message: `The pattern ${quote(pattern)} ${fault}.`,
    remedy,
  });
}

/**
 * The text of each name, or null. Each takes as much as it can, which is the same as putting every literal as far
 * right as it goes: so there is no backtracking.
 */
export function matchTemplate({ literals }: Template, text: string): string[] | null {
  const [first, last] = [literals[0], literals[literals.length - 1]];
  if (!text.startsWith(first) || !text.endsWith(last)) return null;
  const values: string[] = [];
  let end = text.length - last.length;
  for (let i = literals.length - 2; i > 0; i--) {
    const at = text.lastIndexOf(literals[i], end - literals[i].length - 1);
    if (at <= first.length) return null;
    values.unshift(text.slice(at + literals[i].length, end));
    end = at;
  }
  return end > first.length ? [text.slice(first.length, end), ...values] : null;
}
