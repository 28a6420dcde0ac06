import { useEffect, useState } from "react";
import { droppedFiles } from "../../sources/picked-files";
import { useStore, useWorkspace } from "../../state/context";
import { VIEW_TABLE } from "./views";

/** For the workspace that owns the window: sets the tab's title, warns before closing, and takes dropped files. */
export function WholeWindow() {
  const workspace = useWorkspace();
  const title = useStore(({ view, run, study }) =>
    [...(view === "start" ? [] : [VIEW_TABLE[view].title, run?.name, study?.plan.name]), "timertrap"]
      .filter(Boolean)
      .join(" · "),
  );
  useEffect(() => {
    document.title = title;
  }, [title]);

  // Entering a child is reported before leaving its parent, so a count tells whether the drag is over the page.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act: (data: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event.dataTransfer);
      };
      addEventListener(type, listener, { signal });
    };
    on("dragenter", () => {
      workspace.runs.warmUp();
      setDepth((now) => now + 1);
    });
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover", (data) => Object.assign(data, { dropEffect: "copy" }));
    on("drop", (data) => {
      setDepth(0);
      workspace.attempt(async () => workspace.files.drop(await droppedFiles(data)));
    });
    addEventListener("beforeunload", (event) => workspace.hasUnsavedWork && event.preventDefault(), { signal });
    return () => listening.abort();
  }, [workspace]);
  return depth > 0 ? <div className="drop-target">Drop to open</div> : null;
}
