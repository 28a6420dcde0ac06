import { type ReactNode, useState } from "react";
import { useStore, useWorkspace } from "../../state/context";
import { CheckField, SelectField } from "../shared/Fields";
import { useAction } from "../shared/use-action";
import { hasVideos, homeOf } from "../video/cameras";
import { runExports, saveBundle, savePage, saveSite, studyExports } from "./exports";
import { Names } from "./Names";
import { PaperPart } from "./PaperPart";
import { ShareLink } from "./ShareLink";
import { type Chosen, VideoChooser } from "./VideoChooser";
import "./SharePanel.css";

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
  const blind = useStore((state) => state.blind);
  const [videos, setVideos] = useState<Chosen>(null);
  const isFilmed = useStore(({ study }) => (noun === "run" ? run !== null && hasVideos(run) : study?.hasVideos));
  const { act, busy, alert } = useAction("The export failed");
  const exports = (noun === "run" ? runExports : studyExports)(workspace, videos);
  // A video shows the lab, so it goes into an anonymous export only if it is chosen for that.
  const withoutVideos = (change: () => void): void => {
    change();
    setVideos(null);
  };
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
          checked={blind !== null}
          onChange={(on) => withoutVideos(() => workspace.set({ blind: on ? [] : null }))}
        />
        {blind ? (
          <Names noun={noun} renaming={blind} onChange={(renaming) => workspace.set({ blind: renaming })} />
        ) : (
          <p className="muted">Files, tables and saved charts then hold only numbers, and names that you see first.</p>
        )}
      </div>
      <Part title="Files that anyone can recompute">
        {isFilmed && (
          <VideoChooser
            noun={noun}
            home={run && noun === "run" ? homeOf(run) : null}
            blind={blind !== null}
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
        <PaperPart exports={exports} noun={noun} version={JSON.stringify([noun, blind])} button={button} />
      </Part>
      {alert}
      <p className="muted" role="status">
        {busy ? "Writing the file…" : ""}
      </p>
    </>
  );
}
