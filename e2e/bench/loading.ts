import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { timeParserAlone } from "./ceiling";
import { alternate, open, peakMemory, timeCommand, withStartPage } from "./measure";
import { hasPeer, timePeer, timePolars, usualLog } from "./peer";
import { against, count, ms, startTable, times } from "./print";

const WORK = [
  ["csv", 75_000, 4],
  ["csv", 1_000_000, 2],
  ["csv", 5_000_000, 2],
  ["parquet", 5_000_000, 1.3],
];

/** What index.html asks for before the app can run. */
function startBytes() {
  const html = readFileSync("dist/site/index.html", "utf8");
  const files = [...html.matchAll(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g)].map(([, path]) => path);
  return ["index.html", ...files].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site/${path}`)).length, 0);
}

export async function loading() {
  const row = startTable(
    "Against the peer",
    "Work",
    "Peer",
    "The peer in polars",
    "Page",
    "With the task charts",
    "PapaParse alone",
    "Command",
    "Page's target",
    "Command's target",
  );
  const loads = [];
  const memory = [];
  for (const [ending, rows, target] of WORK) {
    const { folder, file } = usualLog(rows, ending);
    const label = `${ending === "csv" ? "CSV" : "Parquet"}, ${count(rows)} rows`;
    const own = [];
    const inPage = async () => {
      own.push(await withStartPage((page) => open(page, folder)));
      return own.at(-1).figures;
    };
    const [peer, polars, page, charts, alone, command] = await alternate(
      () => timePeer(file),
      () => timePolars(file),
      inPage,
      () => own.at(-1).charts,
      () => (ending === "csv" ? timeParserAlone(file) : Number.NaN),
      () => timeCommand("report", file),
    );
    const cell = (time) => (Number.isNaN(time) ? "" : hasPeer ? `${ms(time)}, ${times(peer / time)}` : ms(time));
    const near = peer / alone < target ? `; ${times(page / alone)} the parser's time` : "";
    const verdicts = hasPeer
      ? [against(`${target}×`, peer / page >= target) + near, against("faster", command < peer)]
      : ["", ""];
    row(label, hasPeer ? ms(peer) : "absent", ...[polars, page, charts, alone, command].map(cell), ...verdicts);
    loads.push(...own);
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
