import { groupBy, median } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { quote } from "../../formats/refusal";
import { valueAt } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import { ROLE_QUESTIONS } from "../../run/roles";
import { numbersIn } from "../columns";
import type { Inquiry, Proposal } from "../doubt";
import { joiningProposals } from "../mapping/episodes";
import { naming } from "../mapping/likely";
import { columnsWithRoles, fileOf, isGuessed, type KeyedTable, type MappedTable } from "../mapping/mapped-table";
import { isIndex } from "../mapping/monitors";
import { isOrdered, movementOf, seriesRows, stalledRows } from "../mapping/movement";
import { COUNT_THE_ROWS, risingColumns } from "../mapping/timeline";
import { type Arrangement, rowAt } from "../rows";
import { type Finding, orAsItIs } from "./finding";

const TELLING_STEPS = 20;
const LOOKED_AT_EPISODES = 400;

/** Shuffled times still lie evenly apart, span more in a longer episode, or lie apart from those of other episodes. */
function areShuffledTimes(rows: Arrangement, times: Float64Array): boolean {
  const episodes = Array.from(rows.start.subarray(0, LOOKED_AT_EPISODES), (start, key) =>
    Float64Array.from({ length: rows.stop[key] - start }, (_, i) => times[rowAt(rows, start + i)])
      .filter((time) => !Number.isNaN(time))
      .sort(),
  )
    .filter(({ length }) => length > 2)
    .sort((a, b) => a.length - b.length);
  if (episodes.length < 2) return true;
  const spanOf = (own: Float64Array): number => own[own.length - 1] - own[0];
  const isEven = (own: Float64Array): boolean => {
    const gaps = own
      .subarray(1)
      .map((time, i) => time - own[i])
      .filter((gap) => gap > 0);
    const usual = median(gaps.toSorted());
    const isRegular = gaps.filter((gap) => Math.abs(gap - usual) <= usual / 2).length >= 0.9 * gaps.length;
    // Rows of several monitors or episodes share times, and the first most of all. A rounded latency is seldom least.
    const counts = [...groupBy(own, (time) => time).values()].map(({ length }) => length);
    return gaps.length > 0 && isRegular && counts.every((count) => count <= counts[0]);
  };
  if (episodes.filter(isEven).length * 2 > episodes.length) return true;
  const mean = (part: Float64Array[], size: (own: Float64Array) => number): number =>
    part.reduce((sum, own) => sum + size(own), 0) / part.length;
  const [shorter, longer] = [episodes.slice(0, episodes.length >> 1), episodes.slice(episodes.length >> 1)];
  const growth = (size: (own: Float64Array) => number): number => Math.log(mean(longer, size) / mean(shorter, size));
  const inRows = growth(({ length }) => length);
  const firsts = Float64Array.from(episodes, (own) => own[0]).sort();
  const lieApart = spanOf(firsts) > 2 * mean(episodes, spanOf) && mean(episodes, spanOf) > 0;
  return lieApart || (inRows > 0.1 && growth(spanOf) > 0.7 * inRows);
}

/** Rows in reverse all end at the start of time. A countdown begins at the limit, and ends anywhere. */
function countsDown(rows: Arrangement, times: Float64Array): boolean {
  const distinctAt = (places: Int32Array, shift: number): number =>
    new Set(Array.from(places, (place) => times[rowAt(rows, place + shift)])).size;
  return distinctAt(rows.start, 0) < distinctAt(rows.stop, -1);
}

const askForTime = ({ table }: KeyedTable, likely: string[]): Inquiry => ({
  text: ROLE_QUESTIONS.time,
  role: "time",
  proposals: [...likely.map((name) => naming("time", name, table)), COUNT_THE_ROWS],
});

/** Time runs from the episode's start. A latency goes up and down, and spans no more in a longer episode. */
export function* latencies(logs: KeyedTable[], manifest: Manifest): Iterable<Finding> {
  for (const log of logs.filter(({ holds, roles }) => holds === "samples" && roles.time.length === 1)) {
    const [column] = log.roles.time;
    const [rows, times] = [seriesRows(log), numbersIn(log.table, column)];
    const movement = movementOf(rows, (row) => times[row]);
    const { rises, falls, stays } = movement;
    if (rises + falls + stays < TELLING_STEPS || isOrdered(movement)) continue;
    const isFalling = isOrdered({ ...movement, rises: falls, falls: rises });
    const isOutOfOrder = (): boolean => (isFalling ? !countsDown(rows, times) : areShuffledTimes(rows, times));
    if (rises + falls > 0 ? isOutOfOrder() : !isGuessed(manifest, "time")) continue;
    const message = `It does not rise through an episode, so it looks like ${isFalling ? "a countdown" : "a latency"} rather than the time.`;
    const remedy = `Name the "time" under "columns" in run.json, or set it to null to count rows. ${orAsItIs("time")}`;
    yield {
      id: "time",
      problem: { file: fileOf(log), column, message, remedy },
      asIs: rises + falls > 0 ? `${quote(column)} is the time` : null,
      ask: () => askForTime(log, risingColumns(log, rows, manifest).slice(0, 2)),
    };
  }
}

/**
 * Row numbers go up by one, within the episode or down the table. They stand still or start over where tables were
 * joined. Any other step shows that rows were left out or moved, or that the index is the time.
 */
function strayRow(rows: Arrangement, index: Float64Array): number | undefined {
  for (let key = 0; key < rows.start.length; key++) {
    for (let place = rows.start[key] + 1; place < rows.stop[key]; place++) {
      const [before, row] = [rowAt(rows, place - 1), rowAt(rows, place)];
      const step = index[row] - index[before];
      const startsOver = step < 0 && index[row] === 0;
      if (Math.abs(step) > 0 && step !== 1 && step !== row - before && !startsOver) return row;
    }
  }
}

/** With no time, rows are counted. That takes them to be in order and evenly spaced, which their index may deny. */
export function* strayIndexes(logs: KeyedTable[], manifest: Manifest): Iterable<Finding> {
  const untimed = logs.filter(({ holds, roles }) => holds === "samples" && roles.time.length === 0);
  for (const log of isGuessed(manifest, "time") ? untimed : []) {
    for (const column of [...log.table.columns.keys()].filter(isIndex)) {
      const rows = seriesRows(log);
      const row = columnsWithRoles(log).includes(column) ? undefined : strayRow(rows, numbersIn(log.table, column));
      if (row === undefined) continue;
      const message =
        "No column is known as the time, and this index skips or goes back within an episode: it may be the time.";
      const remedy = `Name the "time" under "columns" in run.json, or set it to null to count rows.`;
      yield {
        id: "index",
        problem: { ...log.table.locate(row), column, message, remedy },
        asIs: null,
        ask: () => askForTime(log, [...risingColumns(log, rows, manifest), column]),
      };
    }
  }
}

/** Samples are real. In arrays that were padded to one length, the time stops or is a filler too. */
export function* stoppedTimes(logs: KeyedTable[], manifest: Manifest): Iterable<Finding> {
  for (const log of manifest.padding ? [] : logs) {
    const stalled = stalledRows(log);
    const episodes = new Set(stalled.map((row) => valueAt(log.keys, row))).size;
    if (episodes < 2) continue;
    const message = `${counted(episodes, "episode")} end in rows in which the time stands still: the log seems padded.`;
    const problem = { ...log.table.locate(stalled[0]), message, remedy: 'Set "padding" in run.json to "repeats".' };
    const proposals: Proposal[] = [
      { label: `Yes: drop ${counted(stalled.length, "row")}`, change: { padding: "repeats" } },
    ];
    yield { id: "padding", problem, asIs: null, ask: () => ({ text: "Are those rows padding?", proposals }) };
  }
}

/** Every log is accounted for. A table that holds the run's ids under another name is no summary. */
export function* unjoinedTables(all: MappedTable[], logs: KeyedTable[]): Iterable<Finding> {
  for (const log of all.filter(({ holds }) => holds === "nothing")) {
    const proposals = logs.some(({ keys }) => keys.firstRows.length > 4) ? joiningProposals(log, logs) : [];
    // A column that counts the table's rows holds any small ids by chance.
    const hasSamples = logs.every(({ keys }) => log.table.rows > 2 * keys.firstRows.length);
    if (proposals.length === 0 || !hasSamples) continue;
    const message = `It has ${counted(log.table.rows, "row")} that seem to belong to the episodes, but no column that is known as their id.`;
    const remedy = `Give that column the name that it has in the other tables. ${orAsItIs("tables")}`;
    yield {
      id: "tables",
      problem: { file: fileOf(log), message, remedy },
      asIs: `Pass over ${fileOf(log)}`,
      ask: () => ({ text: `Is ${fileOf(log)} a part of the run?`, proposals }),
    };
  }
}
