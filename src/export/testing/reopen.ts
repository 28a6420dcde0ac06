import { readdirSync, readFileSync } from "node:fs";
import { loadRun } from "../../load/load";
import { settingsOf } from "../../protocol/settings-of";
import { buildReport } from "../../report/report";
import { bundleFiles } from "../bundle";
import { zip } from "../zip";

/** From { path: text or JSON }. */
export const filesOf = (contents) =>
  Object.entries(contents).map(([path, content]) => ({
    path,
    blob: new Blob([typeof content === "string" ? content : JSON.stringify(content)]),
  }));

export const folderFiles = (folder) =>
  readdirSync(folder)
    .filter((path) => path !== "videos")
    .map((path) => ({ path, blob: new Blob([readFileSync(`${folder}/${path}`)]) }));

export const reopen = (exported, compact = false) =>
  loadRun([{ path: "run.zip", blob: new Blob([zip(bundleFiles(exported, compact))]) }]);

/** As it is printed, but for the mappings that notices offer, which name columns that a bundle does not hold. */
export const reportOf = (run, settings = settingsOf(run)) =>
  JSON.parse(JSON.stringify(buildReport(run, settings), (key, value) => (key === "offer" ? undefined : value)));
