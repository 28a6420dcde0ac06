import { useRef, useState } from "react";
import { useStore } from "../../state/context";
import { SharePanel } from "./SharePanel";

export default function ShareMenu() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const isBlind = useStore(({ blind }) => blind !== null);
  const show = (): void => {
    setOpen(true);
    dialog.current?.showModal();
  };
  return (
    <>
      <button type="button" className="primary" aria-haspopup="dialog" onClick={show}>
        {isBlind ? "Share (blind)" : "Share"}
      </button>
      <dialog
        ref={dialog}
        className="share"
        aria-label="Share and export"
        closedby="any"
        onClose={() => setOpen(false)}
      >
        {open && (
          <div className="stack">
            <header>
              <h2>Share and export</h2>
              <button type="button" className="quiet" onClick={() => dialog.current?.close()}>
                Close
              </button>
            </header>
            <SharePanel />
          </div>
        )}
      </dialog>
    </>
  );
}
