import { wordAt } from "../../formats/column";
import { counted } from "../../formats/counts";
import { quote } from "../../formats/refusal";
import { eachOverlap, valueAt } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import { flagOf } from "../../run/words";
import { textOf } from "../columns";
import type { Inquiry, Proposal } from "../doubt";
import { countKeys } from "../keys";
import { spoken } from "../mapping/likely";
import type { KeyedTable } from "../mapping/mapped-table";
import { likeliestScores } from "../mapping/monitors";
import { type Cut, findStretches } from "../mapping/stretches";
import {
  countRepeats,
  findSeparators,
  mayBePartOfId,
  type Separator,
  TELL_THEM_APART,
  WHAT_TELLS_APART,
  waysToTellApart,
} from "../mapping/tell-apart";
import { rowAt } from "../rows";
import type { Finding } from "./finding";

const LOOKED_AT_CUTS = 200;
const ID = "repeated ids";

const isMost = (cuts: Cut[], test: (cut: Cut) => boolean): boolean =>
  cuts.slice(0, LOOKED_AT_CUTS).filter(test).length * 2 > Math.min(cuts.length, LOOKED_AT_CUTS);

/** The id's rows from the cut on begin with the scores that its first rows had. */
function beginsAlike(log: KeyedTable, manifest: Manifest): (cut: Cut) => boolean {
  const scores = likeliestScores(log, manifest) ?? [];
  const { rows, keys } = log;
  return ([, after]) => {
    const key = valueAt(keys, after);
    const own = Array.from({ length: rows.stop[key] - rows.start[key] }, (_, i) => rowAt(rows, rows.start[key] + i));
    const [first, again] = [0, own.indexOf(after)].map((from) => own.slice(from, from + 6).map((row) => scores[row]));
    // A copy may have been rounded, or stored in single precision.
    const scored = first.filter(Number.isFinite);
    const slack = 0.02 * (Math.max(...scored) - Math.min(...scored));
    const agrees = (score: number, i: number): boolean =>
      Object.is(score, again[i]) || Math.abs(score - again[i]) <= slack;
    return new Set(scored).size > 2 && first.every(agrees);
  };
}

/** The rows before the cut are a failure that is shorter than what most ids have, as when a loop crashed and went on. */
function brokeOff(log: KeyedTable): (cut: Cut) => boolean {
  const { rows, keys, roles, table } = log;
  const outcomes = roles.success.slice(0, 1).map((name) => textOf(table, name));
  const lengths = rows.stop.map((stop, key) => stop - rows.start[key]).sort();
  return ([before]) => {
    const key = valueAt(keys, before);
    let length = 1;
    while (rowAt(rows, rows.start[key] + length - 1) !== before) length++;
    const hasSucceeded = outcomes.some((text) => flagOf(wordAt(text, before) ?? "", "success"));
    return !hasSucceeded && length < lengths[Math.floor(lengths.length * 0.9)];
  };
}

/** A file that has no episode of its own. Of two such, the one with fewer rows, and then with coarser scores. */
function redundantFile(log: KeyedTable, manifest: Manifest): string | undefined {
  const { files } = log.table;
  const filesOfKey = log.keys.firstRows.map(() => new Set<number>());
  eachOverlap(log.keys, files, (key, file) => filesOfKey[key]?.add(file));
  const needed = new Set(filesOfKey.filter(({ size }) => size === 1).flatMap((own) => [...own]));
  const scores = likeliestScores(log, manifest);
  const [leanest] = Array.from(files.values, (file, s) => ({ file, from: files.edges[s], to: files.edges[s + 1] }))
    .filter(({ file }) => !needed.has(file))
    .map(({ file, from, to }) => ({ file, rows: to - from, values: new Set(scores?.subarray(from, to)).size }))
    .sort((a, b) => a.rows - b.rows || a.values - b.values);
  return leanest && files.words[leanest.file];
}

function askAbout(log: KeyedTable, breaks: Cut[], separators: Separator[], manifest: Manifest): Inquiry {
  const byColumn = waysToTellApart(log, separators, manifest);
  if (breaks.length === 0) return { text: WHAT_TELLS_APART, proposals: byColumn };
  const separate: Proposal = {
    label: "Only their order: they are different episodes",
    change: { repeatedIds: "separate" },
  };
  const last: Proposal = { label: "They are attempts at one episode: keep the last", change: { repeatedIds: "last" } };
  if (isMost(breaks, beginsAlike(log, manifest))) {
    const file = redundantFile(log, manifest);
    const proposals = [
      ...(file
        ? [{ label: `Leave out ${file}, whose episodes are all in other files`, change: { ignore: [file] } }]
        : []),
      { ...last, label: "Read each once, from its last copy" },
      { ...separate, label: "Count every copy as an episode" },
    ];
    return { text: "Some episodes are logged twice, with the same scores. What should count?", proposals };
  }
  const wasResumed =
    breaks.length * 5 <= log.keys.firstRows.length &&
    log.holds === "samples" &&
    breaks.slice(0, LOOKED_AT_CUTS).every(brokeOff(log));
  const byOrder = wasResumed ? [last, separate] : [separate, last];
  // A column that has another value in every episode tells any two apart, and says nothing of them.
  const [best] = separators;
  const isCoarse = best && best.text.words.length * 2 <= Math.max(4, best.keys.firstRows.length);
  const isMeaningful = best && !wasResumed && (isCoarse || mayBePartOfId(best.name));
  const proposals = isMeaningful
    ? [...byColumn.slice(0, 3), byOrder[0], ...byColumn.slice(3), byOrder[1]]
    : [...byOrder, ...byColumn];
  return { text: WHAT_TELLS_APART, proposals };
}

/** With no sure break, a column must explain every hint, change at little else, and not merely restate the outcome. */
function explainsHints(log: KeyedTable, hints: Cut[], { text, keys, left }: Separator): boolean {
  const { table, roles } = log;
  const outcomes = [...roles.success, ...roles.failed].slice(0, 1).map((name) => textOf(table, name));
  const restates = text.words.length <= 4 && countKeys([text, ...outcomes], table.rows) === text.words.length;
  const added = keys.firstRows.length - log.keys.firstRows.length;
  return left === 0 && !restates && added <= 12 * hints.length;
}

/** An episode is one stretch. */
export function* repeatedIds(logs: KeyedTable[], manifest: Manifest): Iterable<Finding> {
  for (const log of logs) {
    const { breaks, hints } = findStretches(log);
    const cuts = breaks.length > 0 ? breaks : hints;
    if (cuts.length === 0) continue;
    const found = findSeparators(log, cuts, manifest);
    const separators = breaks.length > 0 ? found : found.filter((separator) => explainsHints(log, hints, separator));
    if (breaks.length === 0 && separators.length === 0) continue;
    const [before, after] = cuts[0].map((row) => log.table.locate(row));
    const id = [...log.identity]
      .filter(([slot]) => slot.startsWith("episode"))
      .map(([, text]) => wordAt(text, cuts[0][1]));
    const earlier = before.file === after.file ? before.place : `${before.file}, ${before.place}`;
    const more = cuts.length > 1 ? `, as do ids at ${counted(cuts.length - 1, "more place")}` : "";
    const telling = separators.length > 0 ? ` There, ${spoken(separators[0].name)} changes.` : "";
    const message = `The episode ${quote(id.filter(Boolean).join(" / "))} starts over after ${earlier}${more}.${telling}`;
    const remedy = `${TELL_THEM_APART} With no such column, set "repeatedIds" to "separate" or "last".`;
    const canMerge = log.holds === "samples" && !log.spread && countRepeats(log) === 0;
    yield {
      id: ID,
      problem: { ...after, message, remedy },
      asIs: canMerge ? "All rows of an id are one episode" : null,
      ask: () => askAbout(log, breaks, separators, manifest),
    };
  }
}
