import { counted } from "../formats/counts";
import { formatFigure, formatInterval, IN_SAMPLE, NO_THRESHOLD } from "../report/format";
import { describeEpisodes, statusLabel } from "../report/provenance";
import { buildReport } from "../report/report";
import type { Report } from "../report/report-types";
import { reportLines, warnings } from "../report/tables";
import { MANIFEST_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import { describePrimaryTest } from "../verify/verify";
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
  primaryTest: string | null;
  files: Files;
}

/** All that the site needs of a run, so that many runs need not be held at once. */
export function siteRun(exported: Snapshot): SiteRun {
  const { run, settings } = exported;
  return {
    report: buildReport(run, settings),
    primaryTest: describePrimaryTest(run),
    files: bundleFiles(exported, false),
  };
}

const small = (texts: string[]): string => texts.map((text) => `<small>${escapeMarkup(text)}</small>`).join("");

function monitorCell({ monitors, protocol }: Report, name: string): string {
  if (!Object.hasOwn(monitors, name)) return "";
  const { ranking, alarms } = monitors[name];
  return `${formatFigure(ranking.auc)}${small([
    ...(ranking.interval ? [formatInterval(ranking.interval)] : []),
    alarms.unset ? NO_THRESHOLD : `false alarms ${formatFigure(alarms.falseAlarmRate)}${alarms.inSample ? "*" : ""}`,
    ...(protocol.unregisteredMonitors.includes(name) ? ["not registered"] : []),
  ])}`;
}

function index(runs: Map<string, SiteRun>): string {
  const logged = new Set([...runs.values()].flatMap(({ report }) => report.monitorNames));
  const monitors = [TIMER, ...[...logged].filter((name) => name !== TIMER)];
  const rows = [...runs].map(([folder, { report }]) => {
    const link = `<a href="${APP_PAGE}#run=${folder}/${MANIFEST_FILE}">${escapeMarkup(report.name)}</a>`;
    const { origin, protocol } = report;
    const cautions = warnings(report).length;
    const about = small([
      `${origin}, ${statusLabel(protocol)}${cautions > 0 ? `, ${counted(cautions, "warning")} below` : ""}`,
      describeEpisodes(report, 0),
    ]);
    return [link + about, ...monitors.map((name) => monitorCell(report, name))];
  });
  const inSample = [...runs.values()].some(({ report }) =>
    Object.values(report.monitors).some((m) => m.alarms.inSample),
  );
  return [
    "<h1>Failure monitors, by run</h1>",
    paragraphs([
      "Each cell gives a monitor's ranking within tasks (AUC), its 95% interval and its false-alarm rate. The timer knows only the elapsed time. Open a run to recompute every figure from its logs.",
    ]),
    htmlTable("Runs by monitors", ["Run", ...monitors].map(escapeMarkup), rows),
    paragraphs(inSample ? [`* ${IN_SAMPLE}`] : []),
    ...[...runs.values()].map(({ report, primaryTest }) => {
      const lines = [...reportLines(report), ...(primaryTest ? [primaryTest] : []), ...warnings(report)];
      return `<h2>${escapeMarkup(report.name)}</h2>${paragraphs(lines)}`;
    }),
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
