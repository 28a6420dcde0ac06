import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { jsonText } from "../export/text";
import { counted } from "../formats/counts";
import { describeProblem, Refusal } from "../formats/refusal";
import type { RunLoader } from "../load/load";
import { readPaths, withLoader } from "../node/read-paths";
import { MANIFEST_FILE, type Manifest } from "../run/manifest";
import { manifestToSave, type Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Run } from "../run/run";
import type { Call } from "./call";
import { oneLine, print, questionText } from "./terminal";
import { writeFiles } from "./write-files";

async function attempt(loader: RunLoader, manifest: Manifest | undefined): Promise<Run | Refused> {
  try {
    return await loader.load({ manifest });
  } catch (error) {
    const refused = refusedOf(error);
    if (!refused) throw error;
    return refused;
  }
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

/** Asks until the run opens. */
async function askAll(loader: RunLoader): Promise<{ run: Run; asked: number }> {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const given: (Manifest | undefined)[] = [undefined];
  try {
    for (;;) {
      const outcome = await attempt(loader, given.at(-1));
      if ("episodes" in outcome) return { run: outcome, asked: given.length - 1 };
      const { question, problems, unlisted } = outcome;
      const answers = question?.answers ?? [];
      if (answers.length === 0 && given.length === 1) throw new Refusal(problems, problems.length + unlisted);
      print(`\n${oneLine(describeProblem(question ? { ...problems[0], remedy: "" } : problems[0]))}`);
      if (question && answers.length > 0) print(questionText(question));
      const choice = await choose(lines, answers.length, given.length > 1);
      if (choice < 0) given.pop();
      else given.push(answers[choice].manifest);
    }
  } finally {
    input.close();
  }
}

export async function map({ paths: [named] }: Call): Promise<void> {
  const isFolder = statSync(named, { throwIfNoEntry: false })?.isDirectory();
  const isOneLog = !isFolder && basename(named) !== MANIFEST_FILE;
  const folder = isFolder ? named : dirname(named);
  const path = join(folder, MANIFEST_FILE);
  if (!existsSync(named) || (isOneLog && existsSync(path))) {
    const message = existsSync(named)
      ? `Its folder has a ${MANIFEST_FILE} already.`
      : "There is no such file or folder.";
    throw new Refusal({ file: named, message, remedy: "Name the run's folder on this machine." });
  }
  const { run, asked } = await withLoader(await readPaths([named]), askAll);
  const { count, taskNames } = run.episodes;
  const opens = `It opens with ${counted(count, "episode")} in ${counted(taskNames.length, "task")}.`;
  if (asked === 0 && existsSync(path)) return print(`Nothing needs an answer. ${opens}`);
  // Other logs in the folder of a single one are no part of its run.
  const manifest = isOneLog ? { ...run.reading.manifest, files: [basename(named)] } : manifestToSave(run.reading);
  writeFiles(new Map([[path, jsonText(manifest)]]), true);
  print(`\nWrote ${path}. ${opens} Next: timertrap report ${oneLine(folder)}`);
}
