import { useEffect } from "react";
import { useStore } from "../../state/store";
import { warmSpare } from "../../worker/spare";
import { Definition } from "../shared/Term";
import { StartPage } from "../start/StartPage";
import { Credit } from "./Credit";
import { DropTarget } from "./DropTarget";
import { Loading } from "./Loading";
import { Messages } from "./Messages";
import { OpenView } from "./OpenView";
import { RunBar } from "./RunBar";
import { TopBar } from "./TopBar";
import { preloadOtherViews, preloadResults, VIEW_TABLE } from "./views";
import "./App.css";

/** Long enough for Results to be drawn first. */
const PRELOAD_DELAY_MS = 400;

/** Tells the style sheets how much of the page the masthead covers, which depends on how its lines wrap. */
function publishHeight(masthead: HTMLElement): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--masthead-height", `${masthead.offsetHeight}px`));
  observer.observe(masthead);
  return () => observer.disconnect();
}

export function App() {
  const view = useStore((state) => state.view);
  const run = useStore((state) => state.run);
  const halted = useStore((state) => state.death !== null || state.linkWarnings.length > 0);
  const hasEditor = useStore((state) => Boolean(state.refusal?.reading));
  const isLoading = useStore((state) => state.loading !== null);

  // Starting a worker takes every core for a moment, so it waits until a load is likely.
  const mayLoad = !isLoading && (view === "start" || view === "data" || hasEditor);
  useEffect(() => {
    if (mayLoad) warmSpare();
  }, [mayLoad]);
  useEffect(() => void preloadResults(), []);
  useEffect(() => {
    const timer = run && setTimeout(preloadOtherViews, PRELOAD_DELAY_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [run]);
  useEffect(() => {
    const parts = view === "start" ? [] : [VIEW_TABLE[view].title, run?.name];
    document.title = [...parts, "timertrap"].filter(Boolean).join(" · ");
  }, [view, run]);

  // The one-file export is about to open its own run, and has no samples to offer meanwhile.
  const awaitsOwnRun = import.meta.env.MODE === "standalone" && isLoading && !run;
  return (
    <>
      <header className="masthead" ref={publishHeight}>
        <TopBar />
        {run && view !== "start" && !halted && <RunBar key={run.source.id} />}
      </header>
      <main className="page stack">
        <Messages />
        {view === "start" && !awaitsOwnRun && <StartPage compact={hasEditor} />}
        {view !== "start" && !halted && <OpenView key={`${view} ${run?.source.id}`} view={view} />}
      </main>
      {run && view !== "start" && <Credit manifest={run.manifest} />}
      <Loading />
      <DropTarget />
      <Definition />
    </>
  );
}
