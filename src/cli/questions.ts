import { Refusal } from "../formats/refusal";
import type { Question } from "../run/reading";
import { oneLine } from "./terminal";

/** The question with its answers, numbered from 1. */
export function questionText({ text, answers }: Question): string {
  const lines = answers.map(({ label, examples = [] }, i) => {
    const values = examples.length > 0 ? `: ${examples.join(", ")}` : "";
    return `  ${i + 1}. ${oneLine(`${label}${values}`)}`;
  });
  return [oneLine(text), ...lines].join("\n");
}

/** The number of an answer, from 0, or -1 for the way back. Enter takes the likeliest. */
export async function choose(lines: AsyncIterator<string>, answers: number, mayGoBack: boolean): Promise<number> {
  const choices = [...(answers > 0 ? [`1 to ${answers} (Enter for 1)`] : []), ...(mayGoBack ? ["b to go back"] : [])];
  for (;;) {
    process.stdout.write(`Type ${choices.join(", or ")}: `);
    const { done, value } = await lines.next();
    if (done)
      throw new Refusal({ message: "No answer came, so nothing was written.", remedy: "Run it in a terminal." });
    const typed = value.trim().toLowerCase() || "1";
    if (typed === "b" && mayGoBack) return -1;
    if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= answers) return Number(typed) - 1;
  }
}
