import type { Text } from "../formats/column";
import { baseName } from "../formats/plan";
import { quote } from "../formats/refusal";
import { eachOverlap, NONE, SpanBuilder, type Spans } from "../formats/spans";
import { checkWords, findColumn, reworded, textOf } from "./columns";
import { SPLITS } from "./episodes";
import { episodesOfPaths, splitOfPath } from "./guesses/file-names";
import { askFor } from "./guesses/likely";
import { countKeys } from "./keys";
import type { Manifest } from "./manifest";
import { answer, Doubt, offering, Problems } from "./refused";
import { IDENTITY_ROLES } from "./roles";
import { type Context, fileOf, isGuessed, type Sheet } from "./sheet";
import { splitOf } from "./words";

export const slotsOf = (identity: Map<string, Text>, role: string): Text[] =>
  [...identity].filter(([slot]) => slot.startsWith(`${role}:`)).map(([, text]) => text);

export function refuseBlanks({ table }: Sheet, role: string, column: string, { edges, values }: Text): void {
  const problems = new Problems();
  for (let span = values.indexOf(NONE); span >= 0; span = values.indexOf(NONE, span + 1)) {
    const remedy = "Fill it in on every row, or remove the row.";
    problems.add(() => ({ ...table.locate(edges[span]), column, message: `The ${role} is missing.`, remedy }));
  }
  problems.refuse();
}

function asSplits({ table }: Sheet, column: string, text: Text, manifest: Manifest): Text {
  const own = manifest.values?.split;
  const remedy = 'Use test, calibration or train, or give its meaning under "values" in run.json.';
  checkWords(table, column, text, (word) =>
    splitOf(word, own) ? null : [`${quote(word)} is not a known split.`, remedy],
  ).refuse(() => {
    const word = text.words.find((word) => !splitOf(word, own)) as string;
    const meaning = (split: (typeof SPLITS)[number]) => ({
      values: { ...manifest.values, split: { ...own, [word]: split } },
    });
    return offering(...SPLITS.map((split) => answer(`${quote(word)} means ${split}`, manifest, meaning(split))));
  });
  return reworded(text, (word) => splitOf(word, own));
}

/** A suite's name under `task`, beside a `task_id`, would pool the very tasks that must be kept apart. */
function refuseRivalTasks(sheet: Sheet, manifest: Manifest): void {
  const { table } = sheet;
  const [first, ...others] = sheet.roles.task;
  const tasks = textOf(table, first);
  const divides = (name: string): boolean => countKeys([tasks, textOf(table, name)], table.rows) > tasks.words.length;
  const rival = others.find((name) => baseName(name) !== "taskdescription" && divides(name));
  if (rival === undefined) return;
  const message = `Both ${quote(first)} and ${quote(rival)} may be the task, and they group the episodes differently.`;
  const both = answer("Rank within both", manifest, { columns: { task: [first, rival] } });
  throw new Doubt(
    { file: fileOf(sheet), message, remedy: 'Name the task under "columns" in run.json.' },
    { role: "task", likely: [rival, first], answers: [both] },
  );
}

/** Fills in the identity that a sheet's own columns give. */
export function identifyByColumns(sheet: Sheet, manifest: Manifest): void {
  const { table, roles } = sheet;
  if (isGuessed(manifest, "task") && roles.task.length > 1) refuseRivalTasks(sheet, manifest);
  for (const role of IDENTITY_ROLES) {
    const named = manifest.columns?.[role];
    if (named === undefined) roles[role] = roles[role].slice(0, 1);
    const columns = named ? [named].flat().map((name) => findColumn(table, name)) : roles[role];
    for (const [i, column] of columns.entries()) {
      if (column === undefined) continue;
      const text = textOf(table, column);
      // Among several columns, None may well name a condition.
      const isAbsent = (word: string): boolean => columns.length === 1 && /^(?:nan|NaN|NA|N\/A|None)$/.test(word);
      refuseBlanks(
        sheet,
        role,
        column,
        text.words.some(isAbsent) ? reworded(text, (word) => (isAbsent(word) ? undefined : word)) : text,
      );
      sheet.identity.set(`${role}:${i}`, role === "split" ? asSplits(sheet, column, text, manifest) : text);
    }
  }
}

/** With no episode column, an episode is a record or row if that has lists or a duration, and otherwise a file. */
export function identifyByPlace(sheet: Sheet): void {
  const { table, spread, holds } = sheet;
  const names = episodesOfPaths(table.files.words);
  const everyRow = (): Spans => {
    const edges = Int32Array.from({ length: table.rows + 1 }, (_, row) => row);
    return { edges, values: edges.subarray(0, -1) };
  };
  const records = spread?.records ?? (holds === "episodes" ? everyRow() : null);
  if (!records || records.values.length === names.length) {
    sheet.identity.set(
      "episode:0",
      reworded(table.files, (_, file) => names[file]),
    );
    return;
  }
  const spans = new SpanBuilder();
  const words: string[] = [];
  const seen = new Int32Array(names.length);
  eachOverlap(table.files, records, (file, _, from, to) =>
    spans.add(from, words.push(`${names[file]} #${++seen[file]}`) - 1, to - from),
  );
  sheet.identity.set("episode:0", { ...spans.finish(table.rows), words });
}

/** Gives whether the splits come from the files' names. */
export function identifySplitsByName(sheets: Sheet[], { manifest, notices }: Context): boolean {
  if (!isGuessed(manifest, "split")) return false;
  const splitsOf = ({ files }: Sheet) => files.map(({ path }) => splitOfPath(path));
  const named = new Set(sheets.flatMap(splitsOf).filter(Boolean));
  if (named.size < 2) return false;
  const open = sheets.filter((sheet) => !sheet.identity.has("split:0") && splitsOf(sheet).some(Boolean));
  for (const sheet of open)
    sheet.identity.set(
      "split:0",
      reworded(sheet.table.files, (path) => splitOfPath(path) ?? "test"),
    );
  if (open.length > 0) {
    notices.push({
      code: "split-from-name",
      level: "note",
      message: "Splits are taken from the names of the files or their folders.",
    });
  }
  return open.length > 0;
}

export function refuseUnidentified(sheets: Sheet[], manifest: Manifest): void {
  const unnamed = sheets.filter(({ roles }) => roles.episode.length === 0);
  const ids = new Set(unnamed.flatMap(({ identity }) => identity.get("episode:0")?.words.slice(0, 2) ?? []));
  const isSingle = unnamed.length === sheets.length && ids.size === 1;
  if (!isSingle && !(manifest.columns?.episode && unnamed.length > 0)) return;
  const message = "No column identifies the episode, so the whole file would be one.";
  const remedy = 'Name the episode under "columns" in run.json, or leave the file out.';
  throw new Doubt({ file: fileOf(unnamed[0]), message, remedy }, askFor("episode", unnamed));
}
