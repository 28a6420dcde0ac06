import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { longRows, parquet } from "../../src/run/testing/layouts";
import { episodesOf, folderWith, longCsv, SEED } from "./logs";
import { timeProcess } from "./measure";

const folder = process.env.PEER ?? "../shared/peer";
const python = process.env.PYTHON ?? "python3";
// These pin an old kernel, which would slow the peer unfairly.
const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...env } = process.env;

export const hasPeer =
  existsSync(join(folder, "pandas_report.py")) &&
  spawnSync(python, ["-c", "import pandas, pyarrow, sklearn"]).status === 0;

const hasPolars =
  existsSync(join(folder, "polars_report.py")) && spawnSync(python, ["-c", "import polars"]).status === 0;

const timeScript = (script, file) => timeProcess(python, [join(folder, script), file], env);

export const timePeer = (file) => (hasPeer ? timeScript("pandas_report.py", file) : Number.NaN);
export const timePolars = (file) => (hasPolars ? timeScript("polars_report.py", file) : Number.NaN);

/** From the peer's own generator where there is one, and otherwise of the same shape. */
export function usualLog(rows, ending) {
  const own = !hasPeer && ending === "csv" ? longCsv({ rows }) : folderWith();
  const file = join(own, `log.${ending}`);
  if (hasPeer) timeProcess(python, [join(folder, "make_log.py"), `${rows}`, file, `${SEED}`], env);
  else if (ending === "parquet")
    writeFileSync(file, parquet(longRows([...episodesOf({ rows })]), { rowGroupSize: 2 ** 20 }));
  return { folder: own, file };
}
