import { useEffect, useState } from "react";
import { droppedFiles } from "../../sources/picked-files";
import { attempt } from "../../state/ask";
import { openFiles } from "../../state/open";
import { warmSpare } from "../../worker/spare";
import "./DropTarget.css";

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** The whole page takes a drop. */
export function DropTarget() {
  // Entering a child is reported before leaving its parent, so a count tells whether the drag is over the page.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act: (data: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer || !hasFiles(event)) return;
        event.preventDefault();
        act(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => {
      warmSpare();
      setDepth((now) => now + 1);
    });
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover", (data) => Object.assign(data, { dropEffect: "copy" }));
    on("drop", (data) => {
      setDepth(0);
      attempt(async () => openFiles(await droppedFiles(data)));
    });
    return () => listening.abort();
  }, []);
  return depth > 0 ? <div className="drop-target">Drop to open as a run</div> : null;
}
