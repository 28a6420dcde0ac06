import { usePart, useStore } from "../../state/context";
import { Section } from "../shared/Section";
import { ProtocolForm } from "./ProtocolForm";
import { RunProtocol, StudyProtocol } from "./RunProtocol";
import { StartRun } from "./StartRun";
import "./ProtocolView.css";

function Authoring() {
  const locked = useStore((state) => state.lockedProtocol);
  return (
    <>
      <Section title="1. Write and lock" lead="A lock covers everything that can move a number, defaults included.">
        <ProtocolForm />
      </Section>
      <Section
        title="2. Start the run"
        lead="Just before the test suite is run, cite the locked protocol and the time in its run.json."
      >
        <StartRun locked={locked} />
      </Section>
    </>
  );
}

export default function ProtocolView() {
  const runId = useStore((state) => state.run?.id);
  const [opened, setOpened] = usePart("open", "New protocol", 0);
  const writing = useStore((state) => state.protocolDraft !== null) || opened > 0;
  const hasStudy = useStore((state) => state.study !== null);
  if (runId === undefined && !hasStudy) return <Authoring />;
  return (
    <>
      {runId === undefined ? <StudyProtocol /> : <RunProtocol />}
      <div className="stack screen-only">
        <Section
          title="Fix the rules for the next run"
          lead="These test episodes have been seen, so a protocol locked now can register only a new run."
        >
          {!writing && (
            <div className="row">
              <button type="button" onClick={() => setOpened(1)}>
                Write a protocol from these settings
              </button>
            </div>
          )}
        </Section>
        {writing && <Authoring key={runId} />}
      </div>
    </>
  );
}
