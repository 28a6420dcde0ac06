import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderWith, longCsv } from "./logs";
import { alternate, timeCommand } from "./measure";
import { against, ms, startTable } from "./print";

const RUNS = [
  ["A sample", () => "sample-runs/tabletop", []],
  ["A study", () => "sample-runs/seeds", []],
  ["1 million rows", () => longCsv({ rows: 1e6, onsets: true }), []],
  ["1 million rows in 2 tasks, `--by-task`", () => longCsv({ rows: 1e6, tasks: 2, onsets: true }), ["--by-task"]],
];

/** Beside the table of the same logs, since most of the time goes into reading them. */
export async function figures() {
  const row = startTable("Figures", "Logs", "Figures", "`figures`", "`table`", "Largest PDF", "Target");
  for (const [label, logs, flags] of RUNS) {
    const [folder, out] = [logs(), folderWith()];
    const [drawing, tabling] = await alternate(
      () => timeCommand("figures", folder, "-o", out, "--force", ...flags),
      () => timeCommand("table", folder),
    );
    const pdfs = readdirSync(out).filter((name) => name.endsWith(".pdf"));
    const largest = Math.max(...pdfs.map((name) => statSync(join(out, name)).size));
    const met = drawing <= 2 * tabling + 100 * pdfs.length && largest < 3e5;
    const target = against("twice the table and 100 ms a figure; 300 kB", met);
    row(label, String(pdfs.length), ms(drawing), ms(tabling), `${Math.round(largest / 1e3)} kB`, target);
  }
}
