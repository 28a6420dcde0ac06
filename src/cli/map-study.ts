import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { listSome } from "../basics/arrays";
import { jsonText } from "../export/text";
import { counted } from "../formats/counts";
import { describeProblem, Refusal } from "../formats/refusal";
import { readPaths, withReading } from "../node/read-paths";
import { MANIFEST_FILE } from "../run/manifest";
import { STUDY_FILE } from "../run/study-file";
import { answered, savedAnswers } from "../study/answers";
import { omissions } from "../study/heading";
import { StudyLoader } from "../study/loader";
import type { Answers, Study } from "../study/study";
import { choose, questionText } from "./questions";
import { oneLine, print } from "./terminal";
import { writeFiles } from "./write-files";

/** Asks until no run has a question left. Each answer serves all runs of its shape. */
async function askAll(loader: StudyLoader): Promise<{ study: Study; answers: Answers }> {
  const plan = await loader.plan();
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const given: Answers[] = [{}];
  try {
    for (;;) {
      const answers = given[given.length - 1];
      const study = await loader.load(plan, { answers });
      const [id, refused] = [...study.refused].find(([, { question }]) => question?.answers.length) ?? [];
      if (id === undefined || !refused?.question) return { study, answers };
      const { question, problems } = refused;
      print(`\n${oneLine(`In ${id}: ${describeProblem({ ...problems[0], remedy: "" })}`)}\n${questionText(question)}`);
      const choice = await choose(lines, question.answers.length, given.length > 1);
      if (choice < 0) given.pop();
      else given.push(answered(study, answers, id, question.answers[choice].manifest));
    }
  } finally {
    input.close();
  }
}

export async function mapStudy(folder: string): Promise<void> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal({
      file: folder,
      message: "It is no folder.",
      remedy: "Name the study's folder on this machine.",
    });
  }
  const files = await readPaths([folder]);
  const { study, answers } = await withReading(files, (options) => askAll(new StudyLoader(files, options)));
  const { plan } = study;
  // The study lies in the innermost folder that holds all its files.
  const inner = plan.runs.flatMap((run) => run.files)[0] ?? "";
  const [outer] = files
    .map(({ path }) => path)
    .filter((path) => path.endsWith(`/${inner}`))
    .sort((a, b) => a.length - b.length);
  const home = outer === undefined ? folder : relative(".", resolve("/", outer.slice(0, -inner.length)));
  const written = new Map([
    ...(plan.proposed ? [[join(home, STUDY_FILE), jsonText(plan.manifest)] as const] : []),
    ...[...savedAnswers(study, answers)].map(
      ([at, manifest]) => [join(home, at, MANIFEST_FILE), jsonText(manifest)] as const,
    ),
  ]);
  writeFiles(written, true);
  const done = written.size > 0 ? `Wrote ${listSome([...written.keys()], 3)}.` : "Nothing needs an answer.";
  const opens = `${study.runs.size} of ${counted(plan.runs.length, "run")} open. Next: timertrap table ${folder}`;
  print(["", `${done} ${opens}`, ...omissions(study).map(({ message }) => message)].map(oneLine).join("\n"));
}
