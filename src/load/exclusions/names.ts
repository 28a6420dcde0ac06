import { listSome } from "../../basics/arrays";
import { quote, Refusal } from "../../formats/refusal";
import type { Declaration } from "./read";

/** A row that fits nothing in this run. */
export class Stray extends Refusal {}

/** What is left of a name after a spreadsheet or a hurried hand: its words with no case, and its numbers' values. */
export function loosely(name: string): string {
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

export const misspelt = ({ at }: Declaration, what: string, name: string, meant: string): Refusal =>
  new Refusal({
    ...at,
    message: `There is no ${what} ${quote(name)}, but there is ${quote(meant)}.`,
    remedy: "Write it so.",
  });

export function requireKnown(row: Declaration, what: string, name: string, known: string[]): void {
  if (known.includes(name)) return;
  const meant = known.find((own) => loosely(own) === loosely(name));
  if (meant !== undefined) throw misspelt(row, what, name, meant);
  const message = `There is no ${what} ${quote(name)}, only ${listSome(known.map(quote), 5)}.`;
  throw new Stray({ ...row.at, message, remedy: "Correct the name, or remove the row." });
}
