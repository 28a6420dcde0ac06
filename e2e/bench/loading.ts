import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { timeParserAlone } from "./ceiling";
import { alternate, open, peakMemory, timeAtOnce, timeCommand, withStartPage } from "./measure";
import { timePandas, timePolars, usualLog } from "./peer";
import { against, count, ms, startTable, times } from "./print";

/** A target is a speed beside polars', or the time that the page may take beside the parser's. */
const WORK = [
  { format: "CSV", rows: 75_000, ofPolars: 1.3 },
  { format: "CSV", rows: 1_000_000, ofParser: 1.15 },
  { format: "CSV", rows: 5_000_000, ofParser: 1.15 },
  { format: "Parquet", rows: 5_000_000, ofPolars: 1 },
  { format: "Arrow", rows: 5_000_000, ofPolars: 1.5 },
];

/** What index.html asks for before the app can run. */
function startBytes() {
  const html = readFileSync("dist/site/index.html", "utf8");
  const files = [...html.matchAll(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g)].map(([, path]) => path);
  return ["index.html", ...files].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site/${path}`)).length, 0);
}

export async function loading() {
  const row = startTable(
    "From choosing a file to its figures",
    "Work",
    "polars",
    "pandas",
    "Page",
    "Dropped at once",
    "Command",
    "PapaParse alone",
    "Page's target",
  );
  const loads = [];
  const memory = [];
  for (const { format, rows, ofPolars, ofParser } of WORK) {
    const { folder, file } = usualLog(rows, format.toLowerCase());
    const label = `${format}, ${count(rows)} rows`;
    const inPage = async () => {
      loads.push(await withStartPage((page) => open(page, folder)));
      return loads.at(-1).figures;
    };
    const [polars, pandas, page, atOnce, command, parser] = await alternate(
      () => timePolars(file),
      () => (format === "Arrow" ? Number.NaN : timePandas(file)),
      inPage,
      () => timeAtOnce(folder),
      () => timeCommand("report", file),
      () => (format === "CSV" ? timeParserAlone(file) : Number.NaN),
    );
    const beside = (time) => (Number.isNaN(polars / time) ? ms(time) : `${ms(time)}, ${times(polars / time)}`);
    const target = ofParser
      ? `${against(`${ofParser} of the parser's time`, page / parser <= ofParser)} (${(page / parser).toFixed(2)})`
      : Number.isNaN(polars)
        ? ""
        : against(`${ofPolars}×`, polars / page >= ofPolars);
    row(label, ms(polars), ...[pandas, page, atOnce, command].map(beside), ms(parser), target);
    if (rows < 5_000_000 || process.platform !== "linux") continue;
    memory.push([label, await withStartPage((page, browser) => peakMemory(browser, () => open(page, folder)))]);
  }
  const limit = startTable("While loading", "Measure", "Figure", "Target");
  for (const [label, mib] of memory)
    limit(`Peak memory added: ${label}`, `${Math.round(mib)} MiB`, against("under 750 MiB", mib < 750));
  const longest = Math.max(...loads.map(({ longestTask }) => longestTask));
  limit(
    "Longest task on the main thread, of all loads",
    longest === 0 ? "under 50 ms" : ms(longest),
    against("100 ms", longest <= 100),
  );
  limit(
    "Fetched before the start page is usable",
    `${Math.round(startBytes() / 1000)} kB gzipped`,
    against("under 150 kB", startBytes() < 150_000),
  );
}
