import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useStore, useWorkspace } from "../../state/context";
import { CopyButton } from "../shared/CopyButton";
import { CheckField, SelectField } from "../shared/Fields";
import { Pending } from "../shared/Pending";
import { useAction } from "../shared/use-action";
import { hasVideos, homeOf } from "../video/cameras";
import { runExports, saveBundle, savePage, saveSite, saveTable, studyExports } from "./exports";
import { ShareLink } from "./ShareLink";
import { type Chosen, VideoChooser } from "./VideoChooser";
import "./SharePanel.css";

/** Nothing that it depends on can change while it is shown, but for what its key holds. */
function Methods({ write }: { write(): Promise<string> }) {
  const [text, setText] = useState<string>();
  const { act, alert } = useAction("The paragraph could not be written");
  const start = useEffectEvent(() => act(async () => setText(await write())));
  useEffect(() => void start(), []);
  if (text === undefined) return alert ?? <Pending />;
  return (
    <div className="stack">
      <p className="share-methods">{text}</p>
      <CopyButton text={text}>Copy paragraph</CopyButton>
    </div>
  );
}

const SUBJECTS = [
  { value: "study", label: "the whole study" },
  { value: "run", label: "this run alone" },
] as const;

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
  const run = useStore((state) => state.run);
  const hasStudy = useStore((state) => state.study !== null);
  const [noun, setNoun] = useState<"run" | "study">(hasStudy ? "study" : "run");
  const [blind, setBlind] = useState(false);
  const [videos, setVideos] = useState<Chosen>(null);
  const isFilmed = useStore(({ study }) => (noun === "run" ? run !== null && hasVideos(run) : study?.hasVideos));
  const [byTask, setByTask] = useState(false);
  const [showsMethods, setShowsMethods] = useState(false);
  const { act, busy, alert } = useAction("The export failed");
  const exports = (noun === "run" ? runExports : studyExports)(workspace, blind, videos);
  // A video shows the lab, so it goes into an anonymous export only if it is chosen for that.
  const withoutVideos = (change: () => void): void => {
    change();
    setVideos(null);
  };
  const splits = byTask && noun === "run";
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
        {run && hasStudy && (
          <SelectField
            label="Export"
            value={noun}
            options={SUBJECTS}
            onChange={(chosen) => withoutVideos(() => setNoun(chosen))}
          />
        )}
        <CheckField
          label="Anonymous, for blind review"
          checked={blind}
          onChange={(on) => withoutVideos(() => setBlind(on))}
        />
        <p className="muted">
          Everything below then leaves out the {noun}'s name, source, addresses and paths. The names of tasks, streams
          and monitors stay{noun === "study" && ", and so do the labels of its rows and columns"}.
        </p>
      </div>
      <Part title="Files that anyone can recompute">
        {isFilmed && (
          <VideoChooser
            noun={noun}
            home={run && noun === "run" ? homeOf(run) : null}
            blind={blind}
            chosen={videos}
            onChange={setVideos}
          />
        )}
        <div className="share-files">
          {button("HTML file", () => savePage(exports))}
          <span className="muted">The app with this {noun} and view inside. Opens by double-click, offline.</span>
          {button("Static site", () => saveSite(exports))}
          <span className="muted">A zip to unpack on any web host, where every view has a link.</span>
          {button("Tidy bundle", () => saveBundle(exports))}
          <span className="muted">A zip of the columns in use, which reopens to the same report.</span>
        </div>
        {run?.mapping && (
          <p className="muted">
            The changed mapping becomes the exported run's own. Against a locked protocol, that is a mismatch.
          </p>
        )}
      </Part>
      <Part title="For a paper">
        <div className="row">
          {button("CSV", () => saveTable(exports, "csv", splits))}
          {button("Markdown", () => saveTable(exports, "markdown", splits))}
          {button("LaTeX", () => saveTable(exports, "latex", splits))}
          {noun === "run" && <CheckField label="Ranking by task" checked={byTask} onChange={setByTask} />}
        </div>
        <p className="muted">
          Tables carry counts, intervals, settings and status. Each chart saves itself as SVG or PNG.
        </p>
        <details onToggle={({ currentTarget }) => setShowsMethods(currentTarget.open)}>
          <summary>Methods paragraph</summary>
          {showsMethods && <Methods key={`${noun} ${blind}`} write={exports.methods} />}
        </details>
      </Part>
      {alert}
      <p className="muted" role="status">
        {busy ? "Writing the file…" : ""}
      </p>
    </>
  );
}
