import { useEffect, useState } from "react";
import { counted } from "../../formats/counts";
import { ONSET_EDITS_FILE, type OnsetEdit } from "../../run/episodes";
import { ask, attempt } from "../../state/ask";
import {
  adoptEdits,
  discardEdits,
  forgetEdits,
  markDownloaded,
  pendingEdits,
  useKeeping,
} from "../../state/onset-edits";
import { useRun, useStore } from "../../state/store";
import { download } from "../shared/download";
import { Notices } from "../shared/Notices";

const UNSTORED = {
  code: "storage",
  level: "warning",
  message: "This browser's storage is full or blocked, so it cannot keep your edits. Save them before you leave.",
} as const;

/** Edits from an earlier visit that a link has kept out of force. */
function Leftovers() {
  const [edits, setEdits] = useState<OnsetEdit[]>([]);
  useEffect(() => void attempt(async () => setEdits(await pendingEdits())), []);
  if (edits.length === 0) return null;
  const settle = (action: (edits: OnsetEdit[]) => unknown) => (): void => {
    attempt(() => action(edits));
    setEdits([]);
  };
  const message = `This browser keeps an earlier review of ${counted(edits.length, "onset")}, which is not in force.`;
  const actions = () => (
    <span className="row">
      <button type="button" onClick={settle(adoptEdits)}>
        Restore it
      </button>
      <button type="button" onClick={settle(forgetEdits)}>
        Forget it
      </button>
    </span>
  );
  return <Notices notices={[{ code: "leftovers", level: "note", message }]} actions={actions} />;
}

export function Saving() {
  const { source } = useRun();
  const edits = useStore((state) => state.settings.onsetEdits);
  const { downloaded, unstored } = useKeeping();
  const save = async (): Promise<void> => {
    download(ONSET_EDITS_FILE, await ask("onsetEditsTable"));
    markDownloaded(edits);
  };
  const discard = (): void => {
    if (confirm(`Discard the review of ${counted(edits.length, "onset")}?`)) attempt(discardEdits);
  };
  const status =
    edits.length === 0
      ? "Nothing to save."
      : downloaded === edits
        ? "Saved. Put the file with the run's other files, and the run reads it from then on."
        : `Not saved yet: the review of ${counted(edits.length, "onset")}.`;
  return (
    <section className="review-saving card stack" aria-label="Saving">
      <div className="row review-actions">
        <button type="button" disabled={edits.length === 0} onClick={() => attempt(save)}>
          Save {ONSET_EDITS_FILE}
        </button>
        <button type="button" disabled={edits.length === 0} onClick={discard}>
          Discard
        </button>
      </div>
      <p className="muted" role="status">
        {status} An edited onset makes lead time exploratory, and nothing else.
      </p>
      {unstored === source.id && <Notices notices={[UNSTORED]} />}
      <Leftovers key={source.id} />
    </section>
  );
}
