import { useShallow } from "zustand/react/shallow";
import { useStore, useWorkspace } from "../../state/context";
import type { RefusedLoad } from "../../state/store";
import { Alert } from "../shared/Alert";
import { Fold } from "../shared/Fold";
import { Notices } from "../shared/Notices";
import { Section } from "../shared/Section";
import { Boundary } from "./Boundary";
import { Suites } from "./Suites";
import { RefusedFiles, RefusedQuestion } from "./views";

const Dismiss = ({ onClick }: { onClick(): void }) => (
  <button type="button" onClick={onClick}>
    Dismiss
  </button>
);

/** The question first, then the problems, then the files' mapping editor. The open run has its own, in Data. */
function Refusal({ refusal }: { refusal: RefusedLoad }) {
  const { set, runs } = useWorkspace();
  const run = useStore((state) => state.run);
  const open = useStore(({ run, study }) => study?.plan.name ?? run?.name);
  const { refused, files, previous } = refusal;
  const editor = files && files.source !== run?.source && (
    <div className="stack">
      <RefusedFiles />
    </div>
  );
  return (
    <Boundary>
      {refused.question && <RefusedQuestion />}
      <Alert
        title={refused.question ? "This run needs an answer first" : "That could not be opened"}
        refused={refused}
        calm={Boolean(refused.question)}
      >
        {previous && (
          <button type="button" onClick={() => set({ refusal: previous })}>
            {previous.refused.question ? "Back to the previous question" : "Back to the previous mapping"}
          </button>
        )}
        <Dismiss onClick={runs.dismissRefusal} />
        {open && <span>{open} is still open.</span>}
      </Alert>
      {editor &&
        (open || refused.question?.answers.length ? (
          <Fold name="Refused files" summary="See what was read of these files, and change their mapping">
            {editor}
          </Fold>
        ) : (
          <Section title="The refused files">{editor}</Section>
        ))}
    </Boundary>
  );
}

/** Notes, errors and refusals, each with buttons for what to do next. */
export function Messages() {
  const { set, runs } = useWorkspace();
  const { view, refusal, failure, note, death, linkWarnings } = useStore(
    useShallow(({ view, refusal, failure, note, death, linkWarnings }) => {
      return { view, refusal, failure, note, death, linkWarnings };
    }),
  );
  const alone = useStore(({ run, study }) => (study ? undefined : run?.source.origin.id));
  const openQuestions = useStore(({ run }) => run?.openQuestions);
  return (
    <>
      {note && (
        <p className="notice" role="status">
          <span>{note}</span>
          <Dismiss onClick={() => set({ note: null })} />
        </p>
      )}
      {failure && (
        <Alert title="That did not work" refused={failure}>
          <Dismiss onClick={() => set({ failure: null })} />
        </Alert>
      )}
      {death && (
        <Alert title="The figures are gone for now" lines={[death, "Your settings are kept."]}>
          <button type="button" className="primary" onClick={runs.reopen}>
            Reopen the run
          </button>
        </Alert>
      )}
      {linkWarnings.length > 0 && view !== "start" && (
        <Alert title="This may not be what the link's author saw" lines={linkWarnings}>
          <button type="button" className="primary" onClick={() => set({ linkWarnings: [] })}>
            Show the figures anyway
          </button>
        </Alert>
      )}
      {refusal && <Refusal refusal={refusal} />}
      {alone && view !== "start" && <Suites key={alone} />}
      {openQuestions && view !== "start" && <Notices notices={openQuestions} />}
    </>
  );
}
