import { Refusal } from "../formats/refusal";
import { buildReport } from "../report/report";
import { footnotes, headlineTable, reportLines, tableAsText } from "../report/tables";
import { opening } from "../verify/grounds";
import type { App } from "./app";
import { bundleFiles } from "./bundle";
import { htmlDocument, htmlTable, paragraphs } from "./html-document";
import type { Snapshot } from "./snapshot";
import { escapeMarkup } from "./text";
import { type Files, zip } from "./zip";

/** As base64 this nears the longest string that a browser can hold. */
const MOST_MEGABYTES = 350;

export const RECOMPUTED =
  "These figures were written when the file was exported. The whole file, opened with scripts on, recomputes them from the logs inside it.";

export function archiveFor(files: Files, subject: "run" | "study"): Uint8Array {
  const archive = zip(files);
  if (archive.length <= MOST_MEGABYTES * 1e6) return archive;
  const message = `The ${subject} takes ${Math.round(archive.length / 1e6)} MB, and one HTML file can hold ${MOST_MEGABYTES}.`;
  throw new Refusal({ message, remedy: "Export a static site or a bundle instead." });
}

/** The app, the run and the headline table in one file. `view` is a link's fragment that names no run. */
export function singleFile(exported: Snapshot, app: App, view: string): Uint8Array<ArrayBuffer> {
  const { run, settings } = exported;
  const archive = archiveFor(bundleFiles(exported, true), "run");
  const report = buildReport(run, settings);
  const { header, rows } = tableAsText(headlineTable(report));
  const title = `${report.name} (${report.origin})`;
  const { answer, under } = opening(run, report, new URLSearchParams(view).get("monitor"));
  const plain = [
    `<h1>${escapeMarkup(title)}</h1>`,
    ...answer.map(({ finding, text }) => `<p><b>${escapeMarkup(finding)}.</b> ${escapeMarkup(text)}</p>`),
    paragraphs(under),
    htmlTable(
      "Headline figures",
      header.map(escapeMarkup),
      rows.map((row) => row.map(escapeMarkup)),
    ),
    paragraphs([...reportLines(report), ...footnotes(report), RECOMPUTED]),
  ].join("\n");
  return htmlDocument({ title, plain, app, run: { archive, view } });
}
