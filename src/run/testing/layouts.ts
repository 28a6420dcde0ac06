import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { gzipSync, strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { groupBy } from "../../basics/arrays";
import { jsonLines } from "./load-files";

// Writers of one run in every layout, for the tests and the benchmark. An episode is
// { task, episode, success, scores: { monitor: number[] } }, sampled at steps 0, 1, 2 and so on.

const monitorsOf = (episodes) => Object.keys(episodes[0].scores);
const lengthOf = ({ scores }) => Object.values(scores)[0].length;
const facts = ({ task, episode, success }) => ({ task, episode, success });

function stepsOf(episode) {
  const names = Object.keys(episode.scores);
  return Array.from({ length: lengthOf(episode) }, (_, step) => {
    const sample = { step };
    for (const name of names) sample[name] = episode.scores[name][step];
    return sample;
  });
}

export const longRows = (episodes) =>
  episodes.flatMap((episode) => stepsOf(episode).map((sample) => ({ ...facts(episode), ...sample })));

export const table = (rows, options = {}) => `${Papa.unparse(rows, { newline: "\n", ...options })}\n`;

export function parquet(rows, options = {}) {
  const typeOf = (name) => (typeof rows[0][name] === "number" && name !== "step" ? { type: "DOUBLE" } : {});
  const columnData = Object.keys(rows[0]).map((name) => ({
    name,
    data: rows.map((row) => row[name]),
    ...typeOf(name),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData, ...options }));
}

export function arrow(rows, options = {}) {
  const columns = Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]);
  return tableToIPC(tableFromArrays(Object.fromEntries(columns), { maxBatchRows: 65_536 }), options);
}

const twoTables = (episodes) => ({
  "episodes.csv": table(episodes.map(facts)),
  "steps.csv": table(longRows(episodes).map(({ success: _, ...row }) => row)),
});

/** Every episode logged on to the longest one's end. */
function padded(episodes, rowOf) {
  const longest = episodes.reduce((most, episode) => Math.max(most, lengthOf(episode)), 0);
  const filler = Object.fromEntries(monitorsOf(episodes).map((name) => [name, 99]));
  return table(
    episodes.flatMap((episode) => {
      const steps = stepsOf(episode);
      return Array.from({ length: longest + 1 }, (_, step) => ({
        ...facts(episode),
        ...(steps[step] ?? { step, ...filler }),
        ...rowOf(episode, step >= steps.length - 1),
      }));
    }),
  );
}

const clocked = (episodes, write) =>
  table(
    episodes.flatMap((episode, e) =>
      longRows([episode]).map(({ step, ...row }) => ({
        ...row,
        timestamp: write(1_772_618_400.125 + e * 1000 + step),
      })),
    ),
  );

const withSteps = (episode) => ({ ...facts(episode), steps: stepsOf(episode) });
const withArrays = (episode) => ({ ...facts(episode), ...episode.scores });

export const LAYOUTS = {
  "long CSV": (episodes) => ({ "log.csv": table(longRows(episodes)) }),
  "long CSV, gzipped": (episodes) => ({ "log.csv.gz": gzipSync(strToU8(table(longRows(episodes)))) }),
  "TSV with pandas' index": (episodes) => ({
    "log.tsv": table(
      longRows(episodes).map((row, i) => ({ "": i, ...row })),
      { delimiter: "\t" },
    ),
  }),
  "CSV as R quotes it": (episodes) => ({
    "log.csv": table(longRows(episodes), { quotes: (cell) => typeof cell === "string" }),
  }),
  "spreadsheet CSV": (episodes) => {
    const comma = (cell) => (typeof cell === "number" ? `${cell}`.replace(".", ",") : cell);
    const rows = longRows(episodes).map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, comma(cell)])),
    );
    return { "log.csv": `\ufeffScores;;;\r\n;;;\r\n${Papa.unparse(rows, { delimiter: ";" })}\r\n;;;\r\n` };
  },
  "two tables": twoTables,
  "two tables, zipped": (episodes) => ({
    "run.zip": zipSync(
      Object.fromEntries(Object.entries(twoTables(episodes)).map(([name, text]) => [`run/${name}`, strToU8(text)])),
    ),
  }),
  "row per monitor": (episodes) => ({
    "log.csv": table(
      longRows(episodes).flatMap((row) =>
        monitorsOf(episodes).map((monitor) => ({ ...facts(row), step: row.step, monitor, score: row[monitor] })),
      ),
    ),
  }),
  "file per monitor": (episodes) => {
    const rows = longRows(episodes);
    const own = (name) => table(rows.map((row) => ({ ...facts(row), step: row.step, [name]: row[name] })));
    return Object.fromEntries(monitorsOf(episodes).map((name) => [`${name}.csv`, own(name)]));
  },
  "file per episode": (episodes) =>
    Object.fromEntries(
      episodes.map((e) => [`task${e.task}--ep${e.episode}--succ${Number(e.success)}.csv`, table(stepsOf(e))]),
    ),
  "lists in cells": (episodes) => ({
    "log.csv": table(
      episodes.map((episode) => ({
        ...facts(episode),
        ...Object.fromEntries(
          Object.entries(episode.scores).map(([name, list], i) => {
            const items = list.map((score) => score ?? "nan");
            return [name, i % 2 === 0 ? `[${items.join(", ")}]` : items.join(" ")];
          }),
        ),
      })),
    ),
  }),
  "padded, with a done flag": (episodes) => ({ "log.csv": padded(episodes, (_, done) => ({ done })) }),
  "padded, with a count": (episodes) => ({
    "log.csv": padded(episodes, (episode) => ({ length: lengthOf(episode) })),
    "run.json": JSON.stringify({ format: 1, columns: { sampleCount: "length" } }),
  }),
  "epoch clock": (episodes) => ({ "log.csv": clocked(episodes, (seconds) => seconds) }),
  "date clock": (episodes) => ({ "log.csv": clocked(episodes, (seconds) => new Date(seconds * 1000).toISOString()) }),
  "JSON Lines, a line per step": (episodes) => ({ "log.jsonl": jsonLines(longRows(episodes)) }),
  "JSON Lines, steps per episode": (episodes) => ({
    "log.jsonl": jsonLines(episodes.map(withSteps)).replaceAll(":null", ":NaN"),
  }),
  "JSON, parallel arrays": (episodes) => ({ "log.json": JSON.stringify(episodes.map(withArrays)) }),
  "JSON, nested groups": (episodes) => ({
    "log.json": JSON.stringify({
      config: { seeds: [1, 2, 3] },
      tasks: [...groupBy(episodes, ({ task }) => task)].map(([task, own]) => ({
        task,
        episodes: own.map(withSteps).map(({ task: _, ...record }) => record),
      })),
    }),
  }),
  "JSON, column by column": (episodes) => {
    const rows = longRows(episodes);
    return {
      "log.json": JSON.stringify(
        Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])])),
      ),
    };
  },
  "long Parquet": (episodes) => ({ "log.parquet": parquet(longRows(episodes), { rowGroupSize: [7, 100_000] }) }),
  "long Arrow": (episodes) => ({ "log.feather": arrow(longRows(episodes), { format: "file" }) }),
  "Arrow stream, parallel arrays": (episodes) => ({ "log.arrows": arrow(episodes.map(withArrays)) }),
};
