import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { LAYOUTS } from "../../src/run/testing/layouts";
import { episodesOf, folderWith } from "./logs";
import { alternate, timeCommand, timePage } from "./measure";
import { against, ms, startTable, times } from "./print";

function unpackedBytes([name, content]) {
  if (name.endsWith(".zip")) return Object.values(unzipSync(content)).reduce((sum, { length }) => sum + length, 0);
  return name.endsWith(".gz") ? gunzipSync(content).length : Buffer.byteLength(content);
}

const timeBoth = (folder) =>
  alternate(
    () => timePage(folder),
    () => timeCommand("report", folder),
  );

export async function formats() {
  const row = startTable(
    "Every layout, on 500,000 samples of 4 monitors",
    "Layout",
    "Unpacked",
    "Page",
    "Per byte, to CSV",
    "Command",
    "Per byte, to CSV",
    "Target",
  );
  const episodes = [...episodesOf({ rows: 500_000 })];
  let perByteOfCsv = null;
  for (const [layout, write] of Object.entries(LAYOUTS)) {
    const files = write(episodes);
    const bytes = Object.entries(files).reduce((sum, file) => sum + unpackedBytes(file), 0);
    const both = await timeBoth(folderWith(files));
    perByteOfCsv ??= both.map((time) => time / bytes);
    const ratios = both.map((time, i) => time / bytes / perByteOfCsv[i]);
    // Parquet is no text, and many files cost by their number.
    const target = /Parquet|file per episode/.test(layout) ? "" : against("2×", Math.max(...ratios) <= 2);
    row(layout, `${Math.round(bytes / 1e6)} MB`, ...both.flatMap((time, i) => [ms(time), times(ratios[i])]), target);
  }
  const [page, command] = await timeBoth(
    folderWith(LAYOUTS["file per episode"]([...episodesOf({ rows: 5000 * 50, length: 50 })])),
  );
  row("5,000 small files", "", ms(page), "", ms(command), "", against("2.5 s", page < 2500));
}
