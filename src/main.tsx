import "./worker/no-eval";
import "./views/shared/tokens.css";
import "./views/shared/base.css";
import "./views/shared/controls.css";
import { createRoot } from "react-dom/client";
import { browserHost, embeddedRun } from "./state/browser";
import { hasNoAddress, NO_HISTORY } from "./state/frame-history";
import { Workspace } from "./state/workspace";
import { App } from "./views/shell/App";
import { WholeWindow } from "./views/shell/WholeWindow";

const workspace = new Workspace({ ...browserHost(), ...(hasNoAddress() && { history: NO_HISTORY }) });
workspace.address.start(embeddedRun());
// The worker takes longer to start than the page does to render.
if (!workspace.state.loading) workspace.runs.warmUp();
createRoot(document.getElementById("root") as HTMLElement).render(
  <App workspace={workspace}>
    <WholeWindow />
  </App>,
);
