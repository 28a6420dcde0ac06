import { useState } from "react";
import { listSome } from "../../basics/arrays";
import { jsonText } from "../../export/text";
import type { SourceFile } from "../../formats/source-file";
import type { Protocol } from "../../protocol/schema";
import { startFiles, type Trial } from "../../protocol/start";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE } from "../../run/manifest";
import { useWorkspace } from "../../state/context";
import { download } from "../shared/download";
import { FilePicker } from "../shared/FilePicker";
import { useAction } from "../shared/use-action";
import { digestFact, Facts } from "./Facts";

export function StartRun({ locked }: { locked: Protocol | null }) {
  const [picked, setPicked] = useState<SourceFile[]>([]);
  const [started, setStarted] = useState<Manifest | null>(null);
  const { act, busy, alert } = useAction("The run cannot be started");
  const { runs } = useWorkspace();
  const trial: Trial = async (files) => (await runs.tryFiles(files))?.problems ?? null;
  const paths = picked.map(({ path }) => path);
  const justLocked = locked && !paths.includes(PROTOCOL_FILE);

  async function start(): Promise<void> {
    setStarted(null);
    const files = justLocked ? [...picked, { path: PROTOCOL_FILE, blob: new Blob([jsonText(locked)]) }] : picked;
    const manifest = await startFiles(files, trial, new Date());
    download(MANIFEST_FILE, jsonText(manifest));
    setStarted(manifest);
  }
  return (
    <div className="card stack protocol-card">
      <p>
        Choose what the run's folder holds so far: {justLocked ? "" : `the locked ${PROTOCOL_FILE}, `}its{" "}
        {MANIFEST_FILE} if it has one, and any calibration logs.{" "}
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
          Start and save {MANIFEST_FILE}
        </button>
        <span className="muted">{listSome(paths, 5)}</span>
      </div>
      {alert}
      {started && (
        <div className="stack protocol-card" role="status">
          <p>
            <strong className="tone-good">Started.</strong> Put {MANIFEST_FILE} beside {PROTOCOL_FILE}, and run the
            suite.
          </p>
          <Facts facts={[digestFact(started.protocolDigest ?? null), ["Suite opened", started.openedAt]]} />
        </div>
      )}
    </div>
  );
}
