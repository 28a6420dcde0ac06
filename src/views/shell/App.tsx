import { type ReactNode, useEffect } from "react";
import type { Manifest } from "../../run/manifest";
import { useStore, useWorkspace, WorkspaceContext } from "../../state/context";
import type { Workspace } from "../../state/workspace";
import { Definitions } from "../shared/Term";
import { WebLink } from "../shared/WebLink";
import { StartPage } from "../start/StartPage";
import { Loading } from "./Loading";
import { Messages } from "./Messages";
import { OpenView } from "./OpenView";
import { RunBar } from "./RunBar";
import { TopBar } from "./TopBar";
import { Offer, preloadOtherViews, preloadResults, preloadStudy, StudyBar, Waiting, WatchBar } from "./views";
import "./App.css";

/** What the run or study says of itself. */
function Credit({
  manifest: { description, source, licence },
}: {
  manifest: Pick<Manifest, "description" | "source" | "licence">;
}) {
  if (!description && !source && !licence) return null;
  return (
    <footer className="page muted run-credit">
      <p>
        {description}{" "}
        {source && (
          <>
            Source: <WebLink text={source} />.
          </>
        )}{" "}
        {licence && `Licence: ${licence}.`}
      </p>
    </footer>
  );
}

/** Long enough for Results to be drawn first. */
const PRELOAD_DELAY_MS = 400;

/** Tells the style sheets how much of the page the masthead covers, which depends on how its lines wrap. */
function publishHeight(masthead: HTMLElement): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--masthead-height", `${masthead.offsetHeight}px`));
  observer.observe(masthead);
  return () => observer.disconnect();
}

function Shell() {
  const { warmUp } = useWorkspace().runs;
  const view = useStore((state) => state.view);
  const run = useStore((state) => state.run);
  const study = useStore((state) => state.study);
  const isOffered = useStore((state) => state.offered !== null);
  const readsStudy = useStore((state) => state.loading?.progress?.stage === "runs");
  const halted = useStore((state) => state.death !== null || state.linkWarnings.length > 0);
  const hasEditor = useStore((state) => Boolean(state.refusal?.files));
  const isLoading = useStore((state) => state.loading !== null);
  // A watched run that is not shown yet may keep its reader waiting for minutes.
  const awaited = useStore(({ loading, run, refusal }) =>
    loading?.source.origin.watched && ![run?.source, refusal?.files?.source].includes(loading.source)
      ? loading.source
      : null,
  );

  // Starting a worker takes every core for a moment, so it waits until a load is likely.
  const mayLoad = view === "start" && !isLoading && !hasEditor;
  useEffect(() => {
    if (mayLoad) warmUp();
  }, [mayLoad, warmUp]);
  useEffect(() => void preloadResults(), []);
  useEffect(() => void (readsStudy && preloadStudy()), [readsStudy]);
  const isRead = Boolean(study?.complete ?? run);
  useEffect(() => {
    const timer = isRead ? setTimeout(preloadOtherViews, PRELOAD_DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isRead]);

  // The one-file export is about to open its own run, and has no samples to offer meanwhile.
  const awaitsOwnRun = import.meta.env.MODE === "standalone" && isLoading && !run && !study;
  const origin = `${(study ?? run)?.source.origin.id} ${run?.member}`;
  const credited = run?.manifest ?? study?.plan.manifest;
  return (
    <>
      <header className="masthead" ref={publishHeight}>
        <TopBar />
        {view !== "start" && !halted && (run ? <RunBar key={origin} /> : study && <StudyBar key={origin} />)}
      </header>
      <main className="page stack">
        {awaited ? <Waiting source={awaited} /> : <Loading />}
        <Messages />
        {view !== "start" && !halted && !awaited && run?.source.origin.watched && <WatchBar />}
        {view === "start" && !awaitsOwnRun && !awaited && <StartPage compact={hasEditor} />}
        {view !== "start" && !halted && <OpenView key={`${view} ${origin}`} view={view} />}
      </main>
      {credited && view !== "start" && <Credit manifest={credited} />}
      {isOffered && <Offer />}
    </>
  );
}

/** Shows one workspace. A document may hold several. */
export function App({ workspace, children }: { workspace: Workspace; children?: ReactNode }) {
  return (
    <WorkspaceContext value={workspace}>
      <div className="workspace">
        <Definitions>
          <Shell />
          {children}
        </Definitions>
      </div>
    </WorkspaceContext>
  );
}
