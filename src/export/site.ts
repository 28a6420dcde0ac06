import { counted } from "../formats/counts";
import { formatFigure, formatInterval, IN_SAMPLE, NO_THRESHOLD } from "../report/format";
import { describeEpisodes, statusLabel } from "../report/provenance";
import { buildReport } from "../report/report";
import type { Report, Statement } from "../report/report-types";
import { reportLines, warnings } from "../report/tables";
import { MANIFEST_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import { opening } from "../verify/grounds";
import type { App } from "./app";
import { bundleFiles, foldersOf } from "./bundle";
import { htmlDocument, htmlTable, paragraphs } from "./html-document";
import type { Snapshot } from "./snapshot";
import { escapeMarkup } from "./text";
import type { Files } from "./zip";

export const APP_PAGE = "app.html";

export function appPage(app: App): Uint8Array {
  const plain = '<h1>timertrap</h1><p>This page needs scripts. The <a href="index.html">index</a> does not.</p>';
  return htmlDocument({ title: "timertrap", plain, app });
}

interface SiteRun {
  report: Report;
  /** The answer in words, and the lines that qualify it. */
  answer: Statement[];
  under: string[];
  files: Files;
}

/** All that the site needs of a run, so that many runs need not be held at once. */
export function siteRun(exported: Snapshot): SiteRun {
  const { run, settings } = exported;
  const report = buildReport(run, settings);
  return { report, ...opening(run, report), files: bundleFiles(exported, false) };
}

const small = (texts: string[]): string => texts.map((text) => `<small>${escapeMarkup(text)}</small>`).join("");

function monitorCell({ monitors, protocol }: Report, name: string): string {
  if (!Object.hasOwn(monitors, name)) return "";
  const { ranking, ladder, alarms } = monitors[name];
  return `${formatFigure(ranking.auc)}${small([
    ...(ranking.interval ? [formatInterval(ranking.interval)] : []),
    `usual AUC ${formatFigure(ladder.pooledWhole)}`,
    alarms.unset ? NO_THRESHOLD : `false alarms ${formatFigure(alarms.falseAlarmRate)}${alarms.inSample ? "*" : ""}`,
    ...(protocol.unregisteredMonitors.includes(name) ? ["not registered"] : []),
  ])}`;
}

const linkTo = (folder: string, text: string): string =>
  `<a href="${APP_PAGE}#run=${folder}/${MANIFEST_FILE}">${escapeMarkup(text)}</a>`;

function findings(folder: string, { report, answer, under }: SiteRun): string {
  return [
    `<h2>${escapeMarkup(report.name)}</h2>`,
    ...answer.map(({ finding, text }) => `<p><b>${escapeMarkup(finding)}.</b> ${escapeMarkup(text)}</p>`),
    `<p>${linkTo(folder, "Check these figures against the logs")}</p>`,
    paragraphs([...under, ...reportLines(report)]),
  ].join("\n");
}

function index(runs: Map<string, SiteRun>): string {
  const logged = new Set([...runs.values()].flatMap(({ report }) => report.monitorNames));
  const monitors = [TIMER, ...[...logged].filter((name) => name !== TIMER)];
  const rows = [...runs].map(([folder, { report }]) => {
    const { origin, protocol } = report;
    const cautions = warnings(report).length;
    const about = small([
      `${origin}, ${statusLabel(protocol)}${cautions > 0 ? `, ${counted(cautions, "warning")} below` : ""}`,
      describeEpisodes(report, 0),
    ]);
    return [linkTo(folder, report.name) + about, ...monitors.map((name) => monitorCell(report, name))];
  });
  const inSample = [...runs.values()].some(({ report }) =>
    Object.values(report.monitors).some((m) => m.alarms.inSample),
  );
  return [
    "<h1>Failure monitors, by run</h1>",
    paragraphs([
      "Each cell gives a monitor's ranking within tasks (AUC), its 95% interval, the usual AUC and its false-alarm rate. The usual AUC pools all tasks over whole episodes, so it also rewards a timer, which knows only the elapsed time. Open a run to recompute every figure from its logs.",
    ]),
    htmlTable("Runs by monitors", ["Run", ...monitors].map(escapeMarkup), rows),
    paragraphs(inSample ? [`* ${IN_SAMPLE}`] : []),
    ...[...runs].map(([folder, run]) => findings(folder, run)),
  ].join("\n");
}

/** An index, the app, and each run as a tidy folder. Every address is relative, so any sub-path serves. */
export function siteFiles(runs: SiteRun[], app: App): Files {
  const site: Files = new Map();
  const byFolder = new Map(foldersOf(runs.map(({ report }) => report.name)).map((folder, r) => [folder, runs[r]]));
  for (const [folder, { files }] of byFolder) for (const [path, bytes] of files) site.set(`${folder}/${path}`, bytes);
  site.set(APP_PAGE, appPage(app));
  site.set("index.html", htmlDocument({ title: "Failure monitors, by run", plain: index(byFolder) }));
  return site;
}
