import { APP_FILES, type App, ELEMENT_IDS } from "../../export/app";
import type { TableFormat } from "../../export/tables";
import { slug } from "../../export/text";
import type { VideoChoice } from "../../export/videos";
import type { PaperFigure } from "../../figures/figure";
import { Refusal } from "../../formats/refusal";
import { writeLink } from "../../state/link";
import type { OpenRun, OpenStudy } from "../../state/source";
import type { Workspace } from "../../state/workspace";
import { download } from "../shared/download";
import { fitOf, homeOf } from "../video/cameras";
import { exportedPlace } from "./exported-place";
import type { Chosen } from "./VideoChooser";

async function fetchText(path: string): Promise<string> {
  const response = await fetch(path).catch(() => null);
  // Some hosts answer any unknown path with their index page.
  if (response?.ok && !response.headers.get("content-type")?.includes("html")) return response.text();
  const message = "The app's own code, which this export holds, could not be fetched.";
  throw new Refusal({ file: path, message, remedy: "Check the connection, or use timertrap export." });
}

/** An exported page holds its code; the site keeps a copy beside itself. */
async function appCode(): Promise<App> {
  const read = (part: keyof App): string | Promise<string> =>
    document.getElementById(ELEMENT_IDS[part])?.textContent ?? fetchText(APP_FILES[part]);
  const [script, style] = await Promise.all([read("script"), read("style")]);
  return { script, style };
}

export const ENDINGS: Record<TableFormat, string> = { csv: "csv", markdown: "md", latex: "tex" };

/** What Share can make of a run or of a study. */
export interface Exports {
  /** The files' name, without an ending. */
  stem: string;
  page(app: App): Promise<Blob>;
  site(app: App): Promise<Blob>;
  bundle(): Promise<Blob>;
  table(format: TableFormat, byTask: boolean): Promise<string>;
  methods(): Promise<string>;
  figures(): Promise<PaperFigure[]>;
}

const UNNAMED = { url: null, digest: null, mapping: undefined };

/** An alignment that was found goes along, since a few videos may not show it. */
async function choiceOf(run: OpenRun, episodes: Chosen): Promise<VideoChoice | undefined> {
  if (!episodes) return undefined;
  const fit = await fitOf(run);
  return { episodes, home: homeOf(run), alignment: fit?.proposals.length === 0 ? fit.alignment : undefined };
}

export function runExports(workspace: Workspace, chosen: Chosen): Exports {
  const { state, ask } = workspace;
  const { blind } = state;
  const packing = async () => ({ blind, videos: await choiceOf(state.run as OpenRun, chosen) });
  const view = async () => writeLink(UNNAMED, await exportedPlace(workspace, "run", state));
  return {
    stem: blind ? "anonymous-run" : slug(state.run?.name ?? ""),
    page: async (app) => ask("exportPage", { ...(await packing()), app, view: await view() }),
    site: async (app) => ask("exportSite", { ...(await packing()), app }),
    bundle: async () => ask("exportBundle", await packing()),
    table: (format, byTask) => ask("exportTable", { blind, format, byTask }),
    methods: () => ask("methods", { blind }),
    figures: () => ask("figures", { blind }),
  };
}

/** From inside one of its runs too, a study is exported as its table was left. */
export function studyExports(workspace: Workspace, episodes: Chosen): Exports {
  const { blind } = workspace.state;
  const videos = episodes ? { episodes, home: null } : undefined;
  const { ask, plan } = workspace.state.study as OpenStudy;
  const place = workspace.state.run ? workspace.destination("compare") : workspace.state;
  const { settings } = place;
  const shown = { measure: place.selection.measure ?? "ranking", slices: place.selection.slices === "yes" } as const;
  const view = async () =>
    writeLink({ ...UNNAMED, study: { answers: {} } }, await exportedPlace(workspace, "study", place));
  return {
    stem: blind ? "anonymous-study" : slug(plan.name),
    page: async (app) => ask("exportStudyPage", settings, { blind, videos, app, view: await view() }),
    site: (app) => ask("exportStudySite", settings, { blind, videos, app }),
    bundle: () => ask("exportStudyBundle", settings, { blind, videos }),
    table: (format) => ask("studyText", settings, { blind, view: shown, format }),
    methods: () => ask("studyText", settings, { blind, view: shown, format: "methods" }),
    figures: () => ask("studyFigures", settings, { blind }),
  };
}

export const savePage = async ({ stem, page }: Exports): Promise<void> =>
  download(`${stem}.html`, await page(await appCode()));

export const saveBundle = async ({ stem, bundle }: Exports): Promise<void> => download(`${stem}.zip`, await bundle());

export const saveSite = async ({ stem, site }: Exports): Promise<void> =>
  download(`${stem}-site.zip`, await site(await appCode()));

export async function saveTable({ stem, table }: Exports, format: TableFormat, byTask: boolean): Promise<void> {
  download(`${stem}${byTask ? "-tasks" : ""}.${ENDINGS[format]}`, await table(format, byTask));
}
