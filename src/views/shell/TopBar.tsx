import { useStore } from "../../state/context";
import { STUDY_VIEWS, VIEWS } from "../../state/place";
import { FilePicker } from "../shared/FilePicker";
import { ViewLink } from "../shared/ViewLink";
import { ShareMenu, VIEW_TABLE } from "./views";
import "./TopBar.css";

export function TopBar() {
  const view = useStore((state) => state.view);
  const hasRun = useStore((state) => state.run !== null);
  const hasStudy = useStore((state) => state.study !== null);
  const showsRun = useStore((state) => (hasRun || hasStudy) && view !== "start" && state.linkWarnings.length === 0);
  return (
    <div className="page top-bar">
      <ViewLink view="start" className="wordmark" title="The start page">
        <svg viewBox="0 0 24 24" width={22} height={22} fill="none" aria-hidden="true">
          <rect width={24} height={24} rx={5} fill="var(--accent)" />
          <path d="M5 19 19 5" stroke="var(--on-accent)" strokeWidth={1.5} strokeDasharray="2 2" />
          <path d="M5 19C5 9 9 5 19 5" stroke="var(--on-accent)" strokeWidth={2} strokeLinecap="round" />
        </svg>
        timertrap
      </ViewLink>
      {(hasRun || hasStudy) && (
        <nav aria-label="Views" className="screen-only">
          {(hasRun ? VIEWS : STUDY_VIEWS).map((name) => (
            <ViewLink key={name} view={name} aria-current={name === view ? "page" : undefined}>
              {VIEW_TABLE[name].title}
            </ViewLink>
          ))}
        </nav>
      )}
      {showsRun && (
        <div className="top-actions screen-only">
          <FilePicker className="quiet">Open files</FilePicker>
          <ShareMenu />
        </div>
      )}
    </div>
  );
}
