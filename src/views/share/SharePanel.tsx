import { type ReactNode, useState } from "react";
import { useRun, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { CopyButton } from "../shared/CopyButton";
import { CheckField } from "../shared/Fields";
import { Pending } from "../shared/Pending";
import { useAction } from "../shared/use-action";
import { saveBundle, savePage, saveSite, saveTable } from "./exports";
import { ShareLink } from "./ShareLink";
import "./SharePanel.css";

function Methods({ blind }: { blind: boolean }) {
  const { data, stale } = useQuery("methods", { blind });
  if (data === undefined || stale) return <Pending />;
  return (
    <div className="stack">
      <p className="share-methods">{data}</p>
      <CopyButton text={data}>Copy paragraph</CopyButton>
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="share-part stack">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function SharePanel() {
  const workspace = useWorkspace();
  const { mapping } = useRun();
  const [blind, setBlind] = useState(false);
  const [byTask, setByTask] = useState(false);
  const [showsMethods, setShowsMethods] = useState(false);
  const { act, busy, alert } = useAction("The export failed");
  const button = (label: string, save: () => Promise<void>): ReactNode => (
    <button type="button" aria-disabled={busy} onClick={() => act(save)}>
      {label}
    </button>
  );
  return (
    <>
      <Part title="Link">
        <ShareLink />
      </Part>
      <div className="share-part stack">
        <CheckField label="Anonymous, for blind review" checked={blind} onChange={setBlind} />
        <p className="muted">
          Everything below then leaves out the run's name, source, addresses and paths. The names of tasks, streams and
          monitors stay.
        </p>
      </div>
      <Part title="Files that anyone can recompute">
        <div className="share-files">
          {button("HTML file", () => savePage(workspace, blind))}
          <span className="muted">The app with this run and view inside. Opens by double-click, offline.</span>
          {button("Static site", () => saveSite(workspace, blind))}
          <span className="muted">A zip to unpack on any web host, where every view has a link.</span>
          {button("Tidy bundle", () => saveBundle(workspace, blind))}
          <span className="muted">A zip of the columns in use, which reopens to the same report.</span>
        </div>
        {mapping && (
          <p className="muted">
            The changed mapping becomes the exported run's own. Against a locked protocol, that is a mismatch.
          </p>
        )}
      </Part>
      <Part title="For a paper">
        <div className="row">
          {button("CSV", () => saveTable(workspace, blind, "csv", byTask))}
          {button("Markdown", () => saveTable(workspace, blind, "markdown", byTask))}
          {button("LaTeX", () => saveTable(workspace, blind, "latex", byTask))}
          <CheckField label="Ranking by task" checked={byTask} onChange={setByTask} />
        </div>
        <p className="muted">
          Tables carry counts, intervals, settings and status. Each chart saves itself as SVG or PNG.
        </p>
        <details onToggle={({ currentTarget }) => setShowsMethods(currentTarget.open)}>
          <summary>Methods paragraph</summary>
          {showsMethods && <Methods blind={blind} />}
        </details>
      </Part>
      {alert}
      <p className="muted" role="status">
        {busy ? "Writing the file…" : ""}
      </p>
    </>
  );
}
