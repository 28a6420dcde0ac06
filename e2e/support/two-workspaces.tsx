import { createRoot } from "react-dom/client";
import { memoryHost } from "../../src/state/testing/memory-host";
import { Workspace } from "../../src/state/workspace";
import { App } from "../../src/views/shell/App";
import RunWorker from "../../src/worker/entry?worker";

/** Adds a second workspace to the development server's page. */
export async function addWorkspace(url) {
  const workspace = new Workspace(memoryHost(() => new RunWorker()));
  createRoot(document.body.appendChild(document.createElement("div"))).render(<App workspace={workspace} />);
  await workspace.address.start();
  await workspace.runs.openUrl(url);
}
