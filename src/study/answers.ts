import { groupBy, unique } from "../basics/arrays";
import { folderOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import { canonicalJson } from "../protocol/digest";
import { MANIFEST_FILE, type Manifest, RUN_FORMAT } from "../run/manifest";
import type { Reading } from "../run/reading";
import { isInside, isRunFile } from "./folder";
import type { Answers, Study } from "./study";

type Json = Record<string, unknown>;

const isRecord = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const textOf = (value: unknown): string => canonicalJson(value ?? null) + (value === undefined ? "?" : "");

/** Makes the changes that lead from `before` to `after`, and leaves the target's other keys as they are. */
function withChanges(target: Json, before: Json, after: Json): Json {
  const changed = unique([...Object.keys(before), ...Object.keys(after)])
    .filter((key) => textOf(before[key]) !== textOf(after[key]))
    .map((key) => {
      const [own, old, now] = [target[key], before[key], after[key]];
      return [key, isRecord(now) ? withChanges(isRecord(own) ? own : {}, isRecord(old) ? old : {}, now) : now];
    });
  return Object.fromEntries([...Object.entries(target), ...changed]);
}

const readingOf = ({ runs, refused }: Study, id: string): Reading | null =>
  (runs.get(id) ?? refused.get(id))?.reading ?? null;

const shapeOf = (reading: Reading | null): string =>
  JSON.stringify(
    unique(reading?.tables.map(({ columns }) => JSON.stringify(columns.map(({ name }) => name).sort())) ?? []).sort(),
  );

/**
 * The answers, with `manifest` for this run, and the same change for every run of its shape: one that has the same
 * columns, or whose own question offers that change. Runs that were not asked change too, so that all are read alike.
 */
export function answered(study: Study, answers: Answers, id: string, manifest: Manifest): Answers {
  const givenTo = (run: string): Manifest => readingOf(study, run)?.manifest ?? { format: RUN_FORMAT };
  // These belong to the one run, whatever its shape.
  const { name, files, description, claims } = givenTo(id);
  const general = { ...manifest, name, files, description, claims };
  const others = study.plan.runs.flatMap(({ id: other }): [string, Manifest][] => {
    if (other === id || readingOf(study, other) === null) return [];
    const changed: Manifest = JSON.parse(JSON.stringify(withChanges(givenTo(other), givenTo(id), general)));
    const isOffered = study.refused
      .get(other)
      ?.question?.answers.some((answer) => textOf(answer.manifest) === textOf(changed));
    return isOffered || shapeOf(readingOf(study, other)) === shapeOf(readingOf(study, id)) ? [[other, changed]] : [];
  });
  return { ...answers, ...Object.fromEntries([...others, [id, manifest]]) };
}

/**
 * The run.json files that keep the answers, by their folders inside the study: one beside study.json where it can
 * serve all runs, or else one in each run's folder. Refuses where runs that lie in one folder were answered differently.
 */
export function savedAnswers(study: Study, answers: Answers): Map<string, Manifest> {
  if (Object.keys(answers).length === 0) return new Map();
  const read = study.plan.runs.flatMap((run) => {
    const manifest = Object.hasOwn(answers, run.id) ? answers[run.id] : readingOf(study, run.id)?.manifest;
    const isFolder = run.files.every((path) => isInside(path, run.path));
    return manifest ? [{ run, manifest, folder: isFolder ? run.path : folderOf(run.files[0]) }] : [];
  });
  const agree = (runs: typeof read): boolean => unique(runs.map(({ manifest }) => textOf(manifest))).length === 1;
  if (agree(read) && !read.some(({ run }) => run.files.some(isRunFile))) return new Map([["", read[0].manifest]]);
  const byFolder = [...groupBy(read, ({ folder }) => folder)].filter(([, runs]) =>
    runs.some(({ run }) => Object.hasOwn(answers, run.id)),
  );
  const [folder] = byFolder.find(([, runs]) => !agree(runs)) ?? [];
  if (folder === undefined) return new Map(byFolder.map(([at, runs]) => [at, runs[0].manifest]));
  const message = `The runs in ${folder || "the study's folder"} need different answers, and a folder has one ${MANIFEST_FILE}.`;
  throw new Refusal({ message, remedy: "Move each kind of run into a folder of its own." });
}
