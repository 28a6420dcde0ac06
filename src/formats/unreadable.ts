import { kindOf } from "./file-kinds";
import { type Problem, Refusal } from "./refusal";

/** What a host or git leaves in place of data. */
export function impostorIn(head: Uint8Array): Problem | null {
  const text = new TextDecoder().decode(head.subarray(0, 256)).trimStart();
  if (text.startsWith("version https://git-lfs")) {
    const remedy = 'Fetch the real file with "git lfs pull", or use its download address.';
    return { message: "It is a Git LFS pointer, not the data.", remedy };
  }
  if (/^<(?:!doctype html|html|head|body)\b/i.test(text)) {
    const remedy = "Use the address of the raw file, and check that it needs no sign-in.";
    return { message: "It is an HTML page, not data.", remedy };
  }
  return null;
}

export function refuseImpostor(head: Uint8Array): void {
  const problem = impostorIn(head);
  if (problem) throw new Refusal(problem);
}

export const isUnreadable = (error: unknown): boolean => /^(?:NotReadable|NotFound)Error$/.test((error as Error).name);

function explain(error: Error, file: string): Problem | null {
  if (isUnreadable(error)) {
    const remedy = "Wait until nothing writes to it, and open it again.";
    return { file, message: "It was changed, moved or locked after it was chosen.", remedy };
  }
  const kind = kindOf(file);
  if (kind !== "parquet" && kind !== "zip") return null;
  const message = `It cannot be read as ${kind === "zip" ? "a zip" : "Parquet"}: ${error.message}.`;
  return { file, message, remedy: "It may be cut off or damaged: write or download it again." };
}

/** Whatever went wrong with a file, as a refusal that names it; a fault of ours stays what it is. */
export function refusalOf(error: unknown, file: string): unknown {
  if (error instanceof Refusal) {
    const problems = error.problems.map((problem) => ({ ...problem, file: problem.file ?? file }));
    return new Refusal(problems, problems.length + error.unlisted);
  }
  const problem = explain(error as Error, file);
  return problem ? new Refusal(problem) : error;
}
