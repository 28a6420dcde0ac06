import { useShallow } from "zustand/react/shallow";
import { dismissRefusal, reopen } from "../../state/open";
import { useStore } from "../../state/store";
import { mayLeaveView } from "../../state/unsaved";
import { Section } from "../shared/Section";
import { Alert } from "./Alert";
import { Boundary } from "./Boundary";
import { DataBody } from "./views";
import "../shared/Notices.css";

const Dismiss = ({ onClick }: { onClick(): void }) => (
  <button type="button" onClick={onClick}>
    Dismiss
  </button>
);

/** A refused run's reading and mapping editor. It stays folded over an open run, unless it has a question to ask. */
function RefusedReading({ asks, folded }: { asks: boolean; folded: boolean }) {
  const editor = (
    <Boundary>
      <DataBody />
    </Boundary>
  );
  if (asks) return <div className="stack">{editor}</div>;
  if (!folded) return <Section title="The refused files">{editor}</Section>;
  return (
    <details>
      <summary>See what was read of the refused files, and change their mapping</summary>
      <div className="stack">{editor}</div>
    </details>
  );
}

/** Whatever went wrong, each with a way on. */
export function Messages() {
  const { run, view, refusal, failure, note, death, linkWarnings } = useStore(
    useShallow(({ run, view, refusal, failure, note, death, linkWarnings }) => {
      return { run, view, refusal, failure, note, death, linkWarnings };
    }),
  );
  return (
    <>
      {note && (
        <p className="notice" role="status">
          <span>{note}</span>
          <Dismiss onClick={() => useStore.setState({ note: null })} />
        </p>
      )}
      {failure && (
        <Alert title="That did not work" refused={failure}>
          <Dismiss onClick={() => useStore.setState({ failure: null })} />
        </Alert>
      )}
      {death && (
        <Alert title="The figures are gone for now" lines={[death, "Your settings are kept."]}>
          <button type="button" className="primary" onClick={reopen}>
            Reopen the run
          </button>
        </Alert>
      )}
      {linkWarnings.length > 0 && view !== "start" && (
        <Alert title="This may not be what the link's author saw" lines={linkWarnings}>
          <button type="button" className="primary" onClick={() => useStore.setState({ linkWarnings: [] })}>
            Show the figures anyway
          </button>
        </Alert>
      )}
      {refusal && (
        <Alert
          title={refusal.question ? "This run needs an answer first" : "That could not be opened"}
          refused={refusal}
          calm={Boolean(refusal.question)}
        >
          <Dismiss onClick={() => (!refusal.reading || mayLeaveView()) && dismissRefusal()} />
          {run && <span>{run.name} is still open.</span>}
        </Alert>
      )}
      {refusal?.reading && view !== "data" && <RefusedReading asks={Boolean(refusal.question)} folded={run !== null} />}
    </>
  );
}
