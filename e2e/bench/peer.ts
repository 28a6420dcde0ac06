import { spawnSync } from "node:child_process";
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { longRows, parquet } from "../../src/run/testing/layouts";
import { episodesOf, folderWith, longCsv, SEED } from "./logs";
import { timeProcess } from "./measure";

const folder = process.env.PEER ?? "../shared/peer";
export const PYTHON = process.env.PYTHON ?? "python3";
// These pin an old kernel, which would slow the peer unfairly.
const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...env } = process.env;

export const canImport = (modules) => spawnSync(PYTHON, ["-c", `import ${modules}`]).status === 0;

/** Times the script as a whole process, or gives NaN where it cannot run. */
function script(name, modules) {
  const isThere = existsSync(join(folder, name)) && canImport(modules);
  return (...args) => (isThere ? timeProcess(PYTHON, [join(folder, name), ...args], env) : Number.NaN);
}

export const timePandas = script("pandas_report.py", "pandas, pyarrow, sklearn");
export const timePolars = script("polars_report.py", "polars");
const makeLog = script("make_log.py", "pandas, pyarrow");

const WRITERS = {
  parquet: (rows) => parquet(rows, { rowGroupSize: 2 ** 20 }),
  arrow(rows) {
    const columns = Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]);
    return tableToIPC(tableFromArrays(columns, { maxBatchRows: 2 ** 16 }), { format: "file" });
  },
};

/** From the peer's own generator where there is one, and otherwise of the same shape. */
export function usualLog(rows, ending) {
  const file = join(folderWith(), `log.${ending}`);
  if (Number.isNaN(makeLog(`${rows}`, file, `${SEED}`))) {
    if (ending === "csv") renameSync(join(longCsv({ rows }), "log.csv"), file);
    else writeFileSync(file, WRITERS[ending](longRows([...episodesOf({ rows })])));
  }
  return { folder: dirname(file), file };
}
