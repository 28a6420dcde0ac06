import { APP_FILES, type App, ELEMENT_IDS } from "../../export/app";
import type { TableFormat } from "../../export/tables";
import { slug } from "../../export/text";
import { Refusal } from "../../formats/refusal";
import { writeLink } from "../../state/link";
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

const ENDINGS: Record<TableFormat, string> = { csv: "csv", markdown: "md", latex: "tex" };

const stem = ({ state }: Workspace, blind: boolean): string => (blind ? "anonymous-run" : slug(state.run?.name ?? ""));

/** Where the exported page opens. An anonymous export drops the selection, which may hold names that it changes. */
function viewFragment({ state }: Workspace, blind: boolean): string {
  if (blind) return `view=${state.view}&monitor=${encodeURIComponent(state.monitor)}`;
  // Unsaved onset edits become the exported run's own.
  const settings = { ...state.settings, onsetEdits: [] };
  return writeLink({ url: null, digest: null, mapping: undefined }, { ...state, settings });
}

export async function savePage(workspace: Workspace, blind: boolean): Promise<void> {
  const app = await appCode();
  download(
    `${stem(workspace, blind)}.html`,
    await workspace.ask("exportPage", { blind, app, view: viewFragment(workspace, blind) }),
  );
}

export async function saveBundle(workspace: Workspace, blind: boolean): Promise<void> {
  download(`${stem(workspace, blind)}.zip`, await workspace.ask("exportBundle", { blind }));
}

export async function saveSite(workspace: Workspace, blind: boolean): Promise<void> {
  const app = await appCode();
  download(`${stem(workspace, blind)}-site.zip`, await workspace.ask("exportSite", { blind, app }));
}

export async function saveTable(
  workspace: Workspace,
  blind: boolean,
  format: TableFormat,
  byTask: boolean,
): Promise<void> {
  const name = `${stem(workspace, blind)}${byTask ? "-tasks" : ""}.${ENDINGS[format]}`;
  download(name, await workspace.ask("exportTable", { blind, format, byTask }));
}
