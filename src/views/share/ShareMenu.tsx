import { useRef, useState } from "react";
import { SharePanel } from "./SharePanel";

export default function ShareMenu() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const show = (): void => {
    setOpen(true);
    dialog.current?.showModal();
  };
  return (
    <>
      <button type="button" className="primary" aria-haspopup="dialog" onClick={show}>
        Share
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
