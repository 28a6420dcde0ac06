import type * as z from "zod";
import { type Problem, quote, Refusal } from "../formats/refusal";

function problemsOf(file: string, issue: z.core.$ZodIssue): Problem[] {
  const place = issue.path.length > 0 ? `at ${issue.path.join(".")}` : undefined;
  if (issue.code !== "unrecognized_keys") {
    return [
      {
        file,
        place,
        message: `${issue.message.replace("received undefined", "but it is missing")}.`,
        remedy: "Correct the value.",
      },
    ];
  }
  const remedy = "Check its spelling, or remove it.";
  return issue.keys.map((key) => ({ file, place, message: `The key ${quote(key)} is unknown.`, remedy }));
}

/** Checks one of our own versioned files, such as run.json, against its schema. */
export function validate<T>(file: string, json: unknown, schema: z.ZodType<T>, format: number): T {
  const stated = (json as { format?: unknown } | null)?.format;
  if (typeof stated === "number" && stated > format) {
    const message = `It is in format ${stated}, and this version of timertrap reads up to format ${format}.`;
    throw new Refusal({ file, message, remedy: "Open it with a newer timertrap." });
  }
  // Compiling a validator needs eval, which the page's content policy forbids.
  const result = schema.safeParse(json, { jitless: true });
  if (result.success) return result.data;
  throw new Refusal(result.error.issues.flatMap((issue) => problemsOf(file, issue)));
}
