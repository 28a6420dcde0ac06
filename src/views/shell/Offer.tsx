import { useEffect, useRef } from "react";
import { counted } from "../../formats/counts";
import type { SourceFile } from "../../formats/source-file";
import { useStore, useWorkspace } from "../../state/context";
import "./Offer.css";

/** Asks what files are that were dropped on an open run or study. */
export default function Offer() {
  const { attempt, files: opener, set } = useWorkspace();
  const files = useStore((state) => state.offered) as SourceFile[];
  const open = useStore(({ run, study }) => study?.plan.name ?? run?.name);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const choice = (label: string, meaning: string, act: () => Promise<boolean>) => (
    <button
      type="button"
      onClick={() => {
        close();
        attempt(act);
      }}
    >
      <strong>{label}</strong>
      <span className="muted">{meaning}</span>
    </button>
  );
  const title = files.length === 1 ? `What is ${files[0].path}?` : `What are these ${counted(files.length, "file")}?`;
  return (
    <dialog ref={dialog} className="offer" aria-label={title} closedby="any" onClose={() => set({ offered: null })}>
      <div className="stack">
        <h2>{title}</h2>
        {choice("Replace what is open", `Closes ${open}.`, () => opener.replace(files))}
        {choice("Another monitor on these rollouts", "A new row, compared episode by episode.", () =>
          opener.add(files, "monitor"),
        )}
        {choice("Another run to compare", "A new column, beside what is open.", () => opener.add(files, "run"))}
        <button type="button" className="quiet" onClick={close}>
          Cancel
        </button>
      </div>
    </dialog>
  );
}
