import { slug } from "../../export/slug";
import type { TableFormat } from "../../export/tables";
import { ask } from "../../state/ask";
import { writeLink } from "../../state/link";
import { useStore } from "../../state/store";
import { download } from "../shared/download";
import { appCode } from "./app-code";

const ENDINGS: Record<TableFormat, string> = { csv: "csv", markdown: "md", latex: "tex" };

const stem = (blind: boolean): string => (blind ? "anonymous-run" : slug(useStore.getState().run?.name ?? ""));

/** Where the exported page opens. A selection may name what an anonymous export renames, so that keeps none. */
function viewFragment(blind: boolean): string {
  const state = useStore.getState();
  if (blind) return `view=${state.view}&monitor=${encodeURIComponent(state.monitor)}`;
  // Unsaved onset edits become the exported run's own.
  const settings = { ...state.settings, onsetEdits: [] };
  return writeLink({ url: null, digest: null, mapping: undefined }, { ...state, settings });
}

export async function savePage(blind: boolean): Promise<void> {
  const app = await appCode();
  download(`${stem(blind)}.html`, await ask("exportPage", { blind, app, view: viewFragment(blind) }));
}

export async function saveBundle(blind: boolean): Promise<void> {
  download(`${stem(blind)}.zip`, await ask("exportBundle", { blind }));
}

export async function saveSite(blind: boolean): Promise<void> {
  const app = await appCode();
  download(`${stem(blind)}-site.zip`, await ask("exportSite", { blind, app }));
}

export async function saveTable(blind: boolean, format: TableFormat, byTask: boolean): Promise<void> {
  const name = `${stem(blind)}${byTask ? "-tasks" : ""}.${ENDINGS[format]}`;
  download(name, await ask("exportTable", { blind, format, byTask }));
}
