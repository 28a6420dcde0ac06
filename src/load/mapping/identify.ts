import type { Text } from "../../formats/column";
import { quote } from "../../formats/refusal";
import { eachOverlap, mapSpans, NONE, SpanBuilder, type Spans } from "../../formats/spans";
import { SPLITS } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { IDENTITY_ROLES } from "../../run/roles";
import { splitOf } from "../../run/words";
import { checkWords, findColumn, numbersIn, reworded, textOf } from "../columns";
import { Problems } from "../doubt";
import { type Keys, keysOf } from "../keys";
import { byEpisode, varies } from "../rows";
import { episodesOfPaths } from "./file-names";
import type { KeyedTable, MappedTable } from "./mapped-table";
import { isScore, monitorCandidates } from "./monitors";
import { leadingFillers, stalledRows } from "./movement";
import { numberStretches } from "./stretches";

export function refuseBlanks({ table }: MappedTable, role: string, column: string, { edges, values }: Text): void {
  const problems = new Problems();
  for (let span = values.indexOf(NONE); span >= 0; span = values.indexOf(NONE, span + 1)) {
    const remedy = "Fill it in on every row, or remove the row.";
    problems.add(() => ({ ...table.locate(edges[span]), column, message: `The ${role} is missing.`, remedy }));
  }
  problems.refuse();
}

function asSplits({ table }: MappedTable, column: string, text: Text, manifest: Manifest): Text {
  const own = manifest.values?.split;
  const remedy = 'Use test, calibration or train, or give its meaning under "values" in run.json.';
  checkWords(table, column, text, (word) =>
    splitOf(word, own) ? null : [`${quote(word)} is not a known split.`, remedy],
  ).refuse(() => {
    const word = text.words.find((word) => !splitOf(word, own)) as string;
    const proposals = SPLITS.map((split) => ({
      label: `${quote(word)} means ${split}`,
      change: { values: { split: { ...own, [word]: split } } },
    }));
    return { text: `Which split is ${quote(word)}?`, proposals };
  });
  return reworded(text, (word) => splitOf(word, own));
}

/** Beside a task's name, a blank names the plain condition, as does None. */
function withBlanksNamed(text: Text): Text {
  if (!text.values.includes(NONE)) return text;
  return { ...mapSpans(text, (code) => (code === NONE ? text.words.length : code)), words: [...text.words, "(blank)"] };
}

function identityByColumns(log: MappedTable, manifest: Manifest): Map<string, Text> {
  const { table, roles } = log;
  const identity = new Map<string, Text>();
  for (const role of IDENTITY_ROLES) {
    const named = manifest.columns?.[role];
    const columns = named ? [named].flat().map((name) => findColumn(table, name)) : roles[role];
    for (const [i, column] of columns.entries()) {
      if (column === undefined) continue;
      const text = role === "task" && i > 0 ? withBlanksNamed(textOf(table, column)) : textOf(table, column);
      const isAbsent = (word: string): boolean => columns.length === 1 && /^(?:nan|NaN|NA|N\/A|None)$/.test(word);
      const present = text.words.some(isAbsent) ? reworded(text, (word) => (isAbsent(word) ? undefined : word)) : text;
      refuseBlanks(log, role, column, present);
      identity.set(`${role}:${i}`, role === "split" ? asSplits(log, column, text, manifest) : text);
    }
  }
  return identity;
}

/** With no episode column, an episode is a record or row if that has lists or a duration, and otherwise a file. */
function episodesByPlace({ table, spread, holds }: MappedTable): Text {
  const names = episodesOfPaths(table.files.words);
  const everyRow = (): Spans => {
    const edges = Int32Array.from({ length: table.rows + 1 }, (_, row) => row);
    return { edges, values: edges.subarray(0, -1) };
  };
  const records = spread?.records ?? (holds === "episodes" ? everyRow() : null);
  if (!records || records.values.length === names.length) return reworded(table.files, (_, file) => names[file]);
  const spans = new SpanBuilder();
  const words: string[] = [];
  const seen = new Int32Array(names.length);
  eachOverlap(table.files, records, (file, _, from, to) =>
    spans.add(from, words.push(`${names[file]} #${++seen[file]}`) - 1, to - from),
  );
  return { ...spans.finish(table.rows), words };
}

function keyedBy(log: MappedTable, identity: ReadonlyMap<string, Text>, keys: Keys): KeyedTable {
  return { ...log, identity, keys, rows: byEpisode(keys, keys.firstRows.length) };
}

/** Sorts the table's rows into episodes, by its roles as they stand. */
export function identify(log: MappedTable, manifest: Manifest): KeyedTable {
  const identity = identityByColumns(log, manifest);
  if (log.roles.episode.length === 0) identity.set("episode:0", episodesByPlace(log));
  return keyedBy(log, identity, keysOf([...identity.values()], log.table.rows));
}

/** Rows with no time, and with no scores or each with a duration of its own, are episodes even if ids repeat. */
export function withRowsAsEpisodes(log: KeyedTable, isBesideTimed: boolean): KeyedTable {
  const { table, roles, spread, holds, rows } = log;
  if (holds !== "samples" || spread || roles.time.length > 0 || !(roles.duration.length > 0 || isBesideTimed))
    return log;
  const moves = (name: string): boolean => varies(rows, numbersIn(table, name));
  const hasScores = monitorCandidates(log).some((name) => isScore(name) || moves(name));
  return hasScores && !roles.duration.some(moves) ? log : { ...log, holds: "episodes" };
}

/** `dropped` is 0 for the rows that stay. */
function withoutRows(log: KeyedTable, dropped: Spans): KeyedTable {
  const spans = new SpanBuilder();
  const firstRows = log.keys.firstRows.map(() => NONE);
  eachOverlap(log.keys, dropped, (key, isDropped, from, to) => {
    spans.add(from, isDropped ? NONE : key, to - from);
    if (!isDropped && key !== NONE && firstRows[key] === NONE) firstRows[key] = from;
  });
  return keyedBy(log, log.identity, { ...spans.finish(log.table.rows), firstRows });
}

/** The slot for the count of an id's stretches. The first has no number, so most ids stay as they are. */
const STRETCH_SLOT = "episode:99";

function withStretchesApart(log: KeyedTable): KeyedTable {
  const stretches = numberStretches(log, false);
  const length = stretches.values.reduce((most, stretch) => Math.max(most, stretch), 0) + 1;
  const words = Array.from({ length }, (_, stretch) => (stretch === 0 ? "" : `#${stretch + 1}`));
  const identity = new Map([...log.identity, [STRETCH_SLOT, { ...stretches, words }]]);
  return keyedBy(log, identity, keysOf([...identity.values()], log.table.rows));
}

function withoutPadding(log: KeyedTable, manifest: Manifest): KeyedTable {
  const rows = manifest.padding === "leading" ? leadingFillers(log, manifest).flat() : stalledRows(log);
  const spans = new SpanBuilder();
  for (const row of new Int32Array(rows).sort()) spans.add(row, 1);
  const isPadding = mapSpans(spans.finish(log.table.rows), (value) => Number(value === 1));
  return rows.length > 0 ? withoutRows(log, isPadding) : log;
}

/** Applies what run.json says of ids that start over, and of padding that must go before rows get their time. */
export function withStretchesSettled(log: KeyedTable, manifest: Manifest): KeyedTable {
  const { repeatedIds, padding } = manifest;
  const apart = repeatedIds === "separate" ? withStretchesApart(log) : log;
  const latest = repeatedIds === "last" ? withoutRows(apart, numberStretches(apart, true)) : apart;
  return padding ? withoutPadding(latest, manifest) : latest;
}
