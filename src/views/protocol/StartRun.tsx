import { useState } from "react";
import { listSome } from "../../basics/arrays";
import { jsonText } from "../../export/text";
import type { SourceFile } from "../../formats/source-file";
import type { Protocol } from "../../protocol/schema";
import { MANIFEST_FILE, PROTOCOL_FILE } from "../../run/manifest";
import { STUDY_FILE } from "../../run/study-file";
import { useOwnWorker } from "../../state/use-own-worker";
import type { Started } from "../../study/start";
import { download } from "../shared/download";
import { FilePicker } from "../shared/FilePicker";
import { useAction } from "../shared/use-action";
import { digestFact, Facts } from "./Facts";

export function StartRun({ locked }: { locked: Protocol | null }) {
  const [picked, setPicked] = useState<SourceFile[]>([]);
  const [last, setStarted] = useState<(Started & { under: Protocol | null }) | null>(null);
  // What was started belongs to one lock, and goes with it.
  const started = last?.under === locked ? last : null;
  const { act, busy, alert } = useAction("The run cannot be started");
  const worker = useOwnWorker();
  const paths = picked.map(({ path }) => path);
  const justLocked = locked && !paths.includes(PROTOCOL_FILE);
  const saved = paths.includes(STUDY_FILE) || (justLocked && locked.study) ? STUDY_FILE : MANIFEST_FILE;

  async function start(): Promise<void> {
    setStarted(null);
    const files = justLocked ? [...picked, { path: PROTOCOL_FILE, blob: new Blob([jsonText(locked)]) }] : picked;
    const result = await worker.call((api) => api.start(files));
    download(result.name, jsonText(result.manifest));
    setStarted({ ...result, under: locked });
  }
  return (
    <div className="card stack protocol-card">
      <p>
        Choose what the run's folder holds so far: {justLocked ? "" : `the locked ${PROTOCOL_FILE}, `}its{" "}
        {saved === STUDY_FILE ? STUDY_FILE : `${MANIFEST_FILE} if it has one`}, and any calibration logs.{" "}
        {justLocked && "The protocol that you just locked is used. "}A run that already holds test episodes is refused.
      </p>
      <div className="row">
        <FilePicker onPick={setPicked}>Choose the run's files</FilePicker>
        <button
          type="button"
          className={justLocked || picked.length > 0 ? "primary" : undefined}
          aria-disabled={busy}
          onClick={() => act(start)}
        >
          Start and save {saved}
        </button>
        <span className="muted">{listSome(paths, 5)}</span>
      </div>
      {alert}
      {started && (
        <div className="stack protocol-card" role="status">
          <p>
            <strong className="tone-good">Started.</strong> Put {started.name} beside {PROTOCOL_FILE}, and run the
            suite.
          </p>
          <Facts
            facts={[digestFact(started.manifest.protocolDigest ?? null), ["Suite opened", started.manifest.openedAt]]}
          />
        </div>
      )}
    </div>
  );
}
