import { listSome } from "../../basics/arrays";
import type { ProtocolStatus, Status } from "../../protocol/status";
import { statusLabel } from "../../report/provenance";
import { NO_VERDICT_YET } from "../../run/in-progress";
import { useStore, useWorkspace } from "../../state/context";
import { sameJson } from "../../state/json";
import { Table } from "../shared/Table";

const MEANINGS: Record<Status, [tone: string, sentence: string]> = {
  registered: [
    "tone-good",
    "The run cites this protocol, locked before its test suite was opened, and this view uses exactly its settings.",
  ],
  exploratory: ["tone-wary", "The run is registered, but this view departs from the lock. Report its figures as such."],
  "in progress": ["", NO_VERDICT_YET],
  mismatch: ["tone-bad", "The run does not agree with the protocol that it cites, so no figure counts as registered."],
  unregistered: [
    "",
    "The run cites no locked protocol. Its settings may have been chosen after its results were seen.",
  ],
};

export function StatusCard({ protocol }: { protocol: ProtocolStatus }) {
  const workspace = useWorkspace();
  const run = useStore((state) => state.run);
  const mapping = run?.mapping;
  const { status, mismatches, changes, unregisteredMonitors, leadReason } = protocol;
  const [tone, sentence] = MEANINGS[status];
  const goBack = async (): Promise<void> => {
    const locked = mapping && (await workspace.ask("lockedMapping"));
    if (mapping && !sameJson(locked, mapping) && !(await workspace.runs.remap(locked))) return;
    const answers = run ? {} : workspace.state.study?.changes.answers;
    if (!sameJson(answers, {}) && !(await workspace.studies.dropAnswers())) return;
    // Onset edits are work, not a setting, and the lock says nothing of them.
    workspace.changeSettings({ ...protocol.settings, onsetEdits: workspace.state.settings.onsetEdits });
  };
  return (
    <section className="card stack protocol-card">
      <h2>Status</h2>
      <p className={`protocol-word ${tone}`}>{statusLabel(protocol)}</p>
      <p>{run ? sentence : sentence.replace("The run", "The study")}</p>
      {mismatches.length > 0 && (
        <ul aria-label="Mismatches">
          {mismatches.map((mismatch) => (
            <li key={mismatch}>{mismatch}</li>
          ))}
        </ul>
      )}
      {changes.length > 0 && (
        <>
          <Table
            label="Changes since the lock"
            rows={changes}
            rowKey={({ what }) => what}
            columns={[
              { header: "Changed", cell: ({ what }) => what },
              { header: "Locked", cell: ({ locked }) => locked },
              { header: "Now", cell: ({ now }) => now },
            ]}
          />
          <div className="row">
            <button type="button" className="primary" onClick={() => workspace.attempt(goBack)}>
              Back to the locked settings
            </button>
          </div>
        </>
      )}
      {unregisteredMonitors.length > 0 && (
        <p className="tone-wary">
          Not registered, since the protocol does not define them: {listSome(unregisteredMonitors, 20)}.
        </p>
      )}
      {leadReason && <p className="tone-wary">Lead time is exploratory, since {leadReason}.</p>}
    </section>
  );
}
