import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { jsonText } from "../export/text";
import { counted } from "../formats/counts";
import { describeProblem, Refusal } from "../formats/refusal";
import { RunLoader } from "../load/load";
import { readPaths, withReading } from "../node/read-paths";
import { MANIFEST_FILE, type Manifest } from "../run/manifest";
import { manifestToSave } from "../run/reading";
import type { Run } from "../run/run";
import { attempt } from "../study/reader";
import type { Call } from "./call";
import { choose, questionText } from "./questions";
import { oneLine, print } from "./terminal";
import { writeFiles } from "./write-files";

/** Asks until the run opens. */
async function askAll(loader: RunLoader): Promise<{ run: Run; asked: number }> {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const given: (Manifest | undefined)[] = [undefined];
  try {
    for (;;) {
      const outcome = await attempt(() => loader.load({ manifest: given.at(-1) }));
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
  const files = await readPaths([named]);
  const { run, asked } = await withReading(files, (options) => askAll(new RunLoader(files, options)));
  const { count, taskNames } = run.episodes;
  const opens = `It opens with ${counted(count, "episode")} in ${counted(taskNames.length, "task")}.`;
  if (asked === 0 && existsSync(path)) return print(`Nothing needs an answer. ${opens}`);
  // Other logs in the folder of a single one are no part of its run.
  const manifest = isOneLog ? { ...run.reading.manifest, files: [basename(named)] } : manifestToSave(run.reading);
  writeFiles(new Map([[path, jsonText(manifest)]]), true);
  print(`\nWrote ${path}. ${opens} Next: timertrap report ${oneLine(folder)}`);
}
