import { type Problem, Refusal } from "./refusal";

/** So many of a file's first bytes tell whether it is an impostor. */
export const TELLING_BYTES = 1024;

const decoder = new TextDecoder();

const LFS_POINTER: Problem = {
  message: "It is a Git LFS pointer, not the data.",
  remedy: 'Fetch the real file with "git lfs pull", or use its download address.',
};

const WEB_PAGE: Problem = {
  message: "It is an HTML page, not data.",
  remedy: "Use the address of the raw file, and check that it needs no sign-in.",
};

/** A page need not have the outer tags. A first column may be named <time>, but then nothing closes it. */
const PAGE_START = /^<(?:[!?]|(?:html|head|body|meta|link|script|style)\b|.*<\/\w)/is;

/** What a host or git leaves in place of data. */
export function impostorIn(head: Uint8Array): Problem | null {
  const start = decoder.decode(head.subarray(0, TELLING_BYTES)).trimStart();
  if (start.startsWith("version https://git-lfs")) return LFS_POINTER;
  return PAGE_START.test(start) ? WEB_PAGE : null;
}

export const isLfsPointer = (head: Uint8Array): boolean => impostorIn(head) === LFS_POINTER;

export function refuseImpostor(head: Uint8Array): void {
  const problem = impostorIn(head);
  if (problem) throw new Refusal(problem);
}

export const isUnreadable = (error: unknown): boolean =>
  /^(?:NotReadable|NotFound)Error$/.test((error as Error | undefined)?.name ?? "");

function explain(error: Error, file: string, readAs?: string): Problem | null {
  if (isUnreadable(error)) {
    const remedy = "Wait until nothing writes to it, and open it again.";
    return { file, message: "It was changed, moved or locked after it was chosen.", remedy };
  }
  if (!readAs) return null;
  const message = `It cannot be read as ${readAs}: ${error.message.replace(/\.$/, "")}.`;
  const remedy = "It may be cut off or damaged: write or download it again. If it is whole, save it in another format.";
  return { file, message, remedy };
}

/**
 * Whatever went wrong with a file, as a refusal that names it. Other errors stay what they are, unless a library
 * was reading the file as the format `readAs`.
 */
export function refusalOf(error: unknown, file: string, readAs?: string): unknown {
  if (error instanceof Refusal) {
    const problems = error.problems.map((problem) => ({ ...problem, file: problem.file ?? file }));
    return new Refusal(problems, problems.length + error.unlisted);
  }
  const problem = explain(error as Error, file, readAs);
  return problem ? new Refusal(problem) : error;
}
