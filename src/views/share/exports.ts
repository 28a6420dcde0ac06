import { APP_FILES, type App, ELEMENT_IDS } from "../../export/app";
import type { TableFormat } from "../../export/tables";
import { slug } from "../../export/text";
import { Refusal } from "../../formats/refusal";
import { writeLink } from "../../state/link";
import type { OpenStudy } from "../../state/source";
import type { Workspace } from "../../state/workspace";
import { download } from "../shared/download";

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
}

const UNNAMED = { url: null, digest: null, mapping: undefined };

export function runExports({ state, ask }: Workspace, blind: boolean): Exports {
  // An anonymous export drops the selection, which may hold names that it changes. Onset edits become the run's own.
  const view = blind
    ? `view=${state.view}&monitor=${encodeURIComponent(state.monitor)}`
    : writeLink(UNNAMED, { ...state, settings: { ...state.settings, onsetEdits: [] } });
  return {
    stem: blind ? "anonymous-run" : slug(state.run?.name ?? ""),
    page: (app) => ask("exportPage", { blind, app, view }),
    site: (app) => ask("exportSite", { blind, app }),
    bundle: () => ask("exportBundle", { blind }),
    table: (format, byTask) => ask("exportTable", { blind, format, byTask }),
    methods: () => ask("methods", { blind }),
  };
}

/** From inside one of its runs too, a study is exported as its table was left. */
export function studyExports(workspace: Workspace, blind: boolean): Exports {
  const { ask, plan } = workspace.state.study as OpenStudy;
  const place = workspace.state.run ? workspace.destination("compare") : workspace.state;
  const { settings } = place;
  const shown = { measure: place.selection.measure ?? "ranking", slices: place.selection.slices === "yes" } as const;
  const view = blind
    ? `view=compare&measure=${shown.measure}`
    : writeLink({ ...UNNAMED, study: { answers: {} } }, place);
  return {
    stem: blind ? "anonymous-study" : slug(plan.name),
    page: (app) => ask("exportStudyPage", settings, { blind, app, view }),
    site: (app) => ask("exportStudySite", settings, { blind, app }),
    bundle: () => ask("exportStudyBundle", settings, { blind }),
    table: (format) => ask("studyText", settings, { blind, view: shown, format }),
    methods: () => ask("studyText", settings, { blind, view: shown, format: "methods" }),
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
