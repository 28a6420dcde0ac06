import { useState } from "react";
import { jsonText } from "../../export/json-text";
import { digestOf } from "../../protocol/digest";
import type { Protocol } from "../../protocol/schema";
import { PROTOCOL_FILE } from "../../run/manifest";
import { useStore } from "../../state/store";
import { useUnsaved } from "../../state/unsaved";
import { CopyButton } from "../shared/CopyButton";
import { download } from "../shared/download";
import { type Draft, firstDraft, lockDraft } from "./draft";
import { digestFact, Facts } from "./Facts";
import { MonitorFields, PrimaryFields } from "./MonitorFields";
import { PlanFields } from "./PlanFields";
import { ReadingFields } from "./ReadingFields";
import { SettingFields } from "./SettingFields";
import { useAction } from "./use-action";
import "./ProtocolForm.css";

interface Props {
  locked: Protocol | null;
  onLock(locked: Protocol | null): void;
}

const save = (protocol: Protocol): void => download(PROTOCOL_FILE, jsonText(protocol));

function Locked({ locked, onLock }: Props & { locked: Protocol }) {
  const digest = digestOf(locked);
  return (
    <div className="card stack protocol-card">
      {/* It takes the place of the button that had the focus. */}
      <p className="protocol-word tone-good" tabIndex={-1} ref={focus}>
        Locked
      </p>
      <Facts facts={[digestFact(digest), ["Locked", locked.lockedAt]]} />
      <p>
        Put {PROTOCOL_FILE} in the run's folder and make it public now, such as in a commit: a digest shows that a file
        is unchanged, not when it was written.
      </p>
      <details>
        <summary>{PROTOCOL_FILE}</summary>
        <pre>{jsonText(locked)}</pre>
      </details>
      <div className="row">
        <button type="button" onClick={() => save(locked)}>
          Save it again
        </button>
        <CopyButton text={digest}>Copy digest</CopyButton>
        <button type="button" className="quiet" onClick={() => onLock(null)}>
          Write another
        </button>
      </div>
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

export function ProtocolForm({ locked, onLock }: Props) {
  const [first] = useState(() => firstDraft(useStore.getState().run, useStore.getState().settings));
  const [draft, setDraft] = useState(first);
  const { act, alert } = useAction("The protocol cannot be locked");
  useUnsaved(draft !== first && !locked ? "the protocol being written" : null);
  if (locked) return <Locked locked={locked} onLock={onLock} />;

  const fields = { draft, change: (part: Partial<Draft>): void => setDraft((now) => ({ ...now, ...part })) };
  function lock(): void {
    const protocol = lockDraft(draft, new Date());
    save(protocol);
    onLock(protocol);
  }
  return (
    <section className="card stack protocol-form" aria-label="New protocol">
      <SettingFields {...fields} />
      <MonitorFields {...fields} />
      <PrimaryFields {...fields} />
      <PlanFields {...fields} />
      <ReadingFields {...fields} />
      {alert}
      <div className="row">
        <button type="button" className="primary" onClick={() => act(lock)}>
          Lock and save {PROTOCOL_FILE}
        </button>
        <span className="muted">A locked file is never changed again.</span>
      </div>
    </section>
  );
}
