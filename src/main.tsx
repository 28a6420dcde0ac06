import "./worker/no-eval";
import "./views/shared/tokens.css";
import "./views/shared/base.css";
import "./views/shared/controls.css";
import { createRoot } from "react-dom/client";
import { followAddress } from "./state/follow";
import { guardUnload } from "./state/unsaved";
import { App } from "./views/shell/App";

guardUnload();
followAddress();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
