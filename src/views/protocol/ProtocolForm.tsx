import { useRef, useState } from "react";
import { jsonText } from "../../export/text";
import { digestOf } from "../../protocol/digest";
import type { Protocol } from "../../protocol/schema";
import { PROTOCOL_FILE } from "../../run/manifest";
import { useStore, useWorkspace } from "../../state/context";
import { type Draft, firstDraft, lockDraft } from "../../state/protocol-draft";
import { useOwnAnswer } from "../../state/use-own-worker";
import { CopyButton } from "../shared/CopyButton";
import { download } from "../shared/download";
import { Fold } from "../shared/Fold";
import { ignoreSecondClick } from "../shared/gestures";
import { hasValidFields } from "../shared/NumberInput";
import { useAction } from "../shared/use-action";
import { digestFact, Facts } from "./Facts";
import { MonitorFields } from "./MonitorFields";
import { PlanFields } from "./PlanFields";
import { PowerFields } from "./PowerFields";
import { PrimaryFields } from "./PrimaryFields";
import { ReadingFields } from "./ReadingFields";
import { SavedThresholdFields } from "./SavedThresholdFields";
import { SettingFields } from "./SettingFields";
import { StudyFields } from "./StudyFields";
import "./ProtocolForm.css";

const save = (protocol: Protocol): void => download(PROTOCOL_FILE, jsonText(protocol));

function Locked({ locked }: { locked: Protocol }) {
  const { set } = useWorkspace();
  const digest = digestOf(locked);
  const { data: power, refused } = useOwnAnswer((api, protocol) => api.power(protocol), locked);
  return (
    <div className="card stack protocol-card">
      {/* It takes the place of the button that had the focus. */}
      <p className="protocol-word tone-good" tabIndex={-1} ref={focus}>
        Locked
      </p>
      <Facts facts={[digestFact(digest), ["Locked", locked.lockedAt]]} />
      <p className={power?.weak ? "tone-wary" : undefined} data-testid="locked-power">
        {power?.text ?? refused?.problems[0].message ?? "Working out the plan's power…"}
      </p>
      <p>
        Put {PROTOCOL_FILE} in the {locked.study ? "study" : "run"}'s folder and make it public now, such as in a
        commit: a digest shows that a file is unchanged, not when it was written.
      </p>
      <Fold name="Locked file" summary={PROTOCOL_FILE}>
        <pre>{jsonText(locked)}</pre>
      </Fold>
      <div className="row">
        <button type="button" onClick={() => save(locked)}>
          Save it again
        </button>
        <CopyButton text={digest}>Copy digest</CopyButton>
        <button type="button" className="quiet" onClick={() => set({ lockedProtocol: null })}>
          Write another
        </button>
      </div>
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

export function ProtocolForm() {
  const workspace = useWorkspace();
  const locked = useStore((state) => state.lockedProtocol);
  const edited = useStore((state) => state.protocolDraft);
  const [first] = useState(() => firstDraft(workspace.state.run, workspace.state.settings));
  const { act, alert } = useAction("The protocol cannot be locked");
  const form = useRef<HTMLElement>(null);
  if (locked) return <Locked locked={locked} />;

  const current = (): Draft => workspace.state.protocolDraft ?? first;
  const change = (part: Partial<Draft>): void => workspace.set({ protocolDraft: { ...current(), ...part } });
  const fields = { draft: edited ?? first, change };
  function lock(): void {
    if (!hasValidFields(form.current)) return;
    const protocol = lockDraft(current(), new Date());
    save(protocol);
    workspace.set({ lockedProtocol: protocol });
  }
  function startOver(): void {
    if (workspace.mayDiscard(["the protocol being written"])) workspace.set({ protocolDraft: null });
  }
  return (
    <section
      ref={form}
      onClickCapture={ignoreSecondClick}
      className="card stack protocol-form"
      aria-label="New protocol"
    >
      <SettingFields {...fields} />
      <MonitorFields {...fields} />
      <SavedThresholdFields {...fields} />
      <StudyFields {...fields} />
      <PrimaryFields {...fields} />
      <PlanFields {...fields} />
      <PowerFields {...fields} />
      <ReadingFields {...fields} />
      {alert}
      <div className="row">
        <button type="button" className="primary" onClick={() => act(lock)}>
          Lock and save {PROTOCOL_FILE}
        </button>
        {edited && (
          <button type="button" className="quiet" onClick={startOver}>
            Start over
          </button>
        )}
        <span className="muted">A locked file is never changed again.</span>
      </div>
    </section>
  );
}
