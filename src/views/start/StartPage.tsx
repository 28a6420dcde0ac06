import { type FormEvent, useState } from "react";
import { useWorkspace } from "../../state/context";
import { FilePicker } from "../shared/FilePicker";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Catalogue } from "./Catalogue";
import { TrapSketch } from "./TrapSketch";
import "./StartPage.css";

function UrlForm() {
  const { openUrl } = useWorkspace().runs;
  const [url, setUrl] = useState("");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    openUrl(url.trim());
  };
  return (
    <form className="url-form" onSubmit={submit}>
      <input
        type="url"
        required
        aria-label="URL of a run"
        placeholder="https://… a run.json, study.json, zip or data file"
        value={url}
        onChange={({ target }) => setUrl(target.value)}
      />
      <button type="submit">Open URL</button>
    </form>
  );
}

declare global {
  interface Window {
    /** Only Chrome and Edge have it, and only on https or this machine. */
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
  }
}

function WatchFolder() {
  const { attempt, runs } = useWorkspace();
  const watch = async (): Promise<void> => {
    const isCancel = (error: Error) => (error.name === "AbortError" ? null : Promise.reject(error));
    const folder = await window.showDirectoryPicker?.().catch(isCancel);
    if (folder) await runs.watchFolder(folder);
  };
  return (
    <>
      Still running?{" "}
      <button type="button" className="plain link" onClick={() => attempt(watch)}>
        Watch a folder
      </button>{" "}
      while it is written.
    </>
  );
}

function Opener() {
  return (
    <section className="opener" aria-label="Open a run">
      <div>
        <h2>Drop a run's logs, or a folder of results, anywhere on this page</h2>
        <p className="muted">
          A row for each step is enough: <code>task, episode, step, success, score</code>, where a high score means
          “will fail”. Most layouts in CSV, JSON, Parquet or Arrow open as they are. They never leave your browser.
        </p>
      </div>
      <div className="row">
        <FilePicker className="primary">Choose files</FilePicker>
        <FilePicker folder>Choose a folder</FilePicker>
        <UrlForm />
      </div>
    </section>
  );
}

/** `compact` leaves out the introduction and the samples, while a refused run's editor is shown above. */
export function StartPage({ compact }: { compact: boolean }) {
  return (
    <div className="start stack">
      {compact && <h1 className="visually-hidden">Open a run</h1>}
      {!compact && (
        <div className="hero">
          <div>
            <h1>Does your failure monitor beat a timer?</h1>
            <p>
              timertrap judges a robot's failure <Term name="monitor" /> from logged runs: its <Term name="ranking" />,{" "}
              <Term name="falseAlarmRate">false alarms</Term> and <Term name="leadTime" />, each beside those of a mere{" "}
              <Term name="timer" />.
            </p>
          </div>
          <TrapSketch />
        </div>
      )}
      <Opener />
      {import.meta.env.MODE !== "standalone" && !compact && <Catalogue />}
      <p className="muted">
        Not run the suite yet? <ViewLink view="protocol">Write a protocol</ViewLink> and lock the rules before you see
        the data. {window.showDirectoryPicker && <WatchFolder />}
      </p>
    </div>
  );
}
