import { useState } from "react";
import { counted } from "../../formats/counts";
import { ONSET_EDITS_FILE } from "../../run/episodes";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { describeReview } from "../../state/decisions";
import { download } from "../shared/download";
import { Notices } from "../shared/Notices";
import { hasVideos } from "../video/cameras";

const UNSTORED = {
  code: "storage",
  level: "warning",
  message: "This browser's storage is full or blocked, so it cannot keep your edits. Save them before you leave.",
} as const;

/** Edits from an earlier visit that a link has kept out of force. */
function Leftovers() {
  const { decisions } = useWorkspace();
  const count = useStore((state) => state.leftovers.length);
  if (count === 0) return null;
  const message = `This browser keeps an earlier review of ${counted(count, "onset")}, which is not in force.`;
  const actions = () => (
    <span className="row">
      <button type="button" onClick={decisions.restoreLeftovers}>
        Restore it
      </button>
      <button type="button" onClick={decisions.forgetLeftovers}>
        Forget it
      </button>
    </span>
  );
  return <Notices notices={[{ code: "leftovers", level: "note", message }]} actions={actions} />;
}

export function Saving() {
  const { ask, attempt, set, decisions } = useWorkspace();
  const edits = useStore((state) => state.settings.onsetEdits);
  const downloaded = useStore((state) => state.downloaded);
  const storageFailed = useStore((state) => state.storageFailed);
  const run = useRun();
  const [fixed, setFixed] = useState(0);
  const save = async (): Promise<void> => {
    const table = await ask("onsetEditsTable");
    download(ONSET_EDITS_FILE, table.text);
    setFixed(table.fixed);
    set({ downloaded: edits });
  };
  const inFile = new Set(downloaded);
  const isSaved = edits.every((edit) => inFile.has(edit));
  const saved = [
    "Saved. Put the file with the run's other files, and the run reads it from then on.",
    fixed > 0 && `It holds ${counted(fixed, "accepted onset")} as edited, since the run's own limits give other times.`,
  ];
  const status = isSaved ? saved.filter(Boolean).join(" ") : `Not saved yet: ${describeReview(edits)}.`;
  return (
    <section className="review-saving card stack" aria-label="Saving">
      <div className="row review-actions">
        <button type="button" disabled={edits.length === 0} onClick={() => attempt(save)}>
          Save {ONSET_EDITS_FILE}
        </button>
        <button type="button" disabled={edits.length === 0} onClick={decisions.discard}>
          Discard
        </button>
      </div>
      <p className="muted" role="status">
        {edits.length === 0 ? "Nothing to save." : status}{" "}
        {hasVideos(run)
          ? "Edits, and marks that no protocol planned, make lead time exploratory, and nothing else."
          : "An edited onset makes lead time exploratory, and nothing else."}
      </p>
      {storageFailed && <Notices notices={[UNSTORED]} />}
      <Leftovers />
    </section>
  );
}
