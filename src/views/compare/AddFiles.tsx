import { useStore, useWorkspace } from "../../state/context";
import { FilePicker } from "../shared/FilePicker";
import { Section } from "../shared/Section";

/** What a drop offers, for those who cannot drop. */
export function AddFiles() {
  const { runs, files: opener } = useWorkspace();
  const alone = useStore(({ run, study }) => (study ? undefined : run?.source.origin));
  return (
    <div className="screen-only">
      <Section title="Compare with more" lead="Drop files anywhere on the page, or choose them here.">
        <div className="row">
          <FilePicker onPick={(files) => opener.add(files, "monitor")}>Add a monitor on these rollouts</FilePicker>
          <FilePicker onPick={(files) => opener.add(files, "run")}>Add a run to compare</FilePicker>
          {alone && !alone.watched && (
            <button type="button" className="quiet" onClick={() => runs.openAs("study", alone)}>
              Read these files as a study, with benchmarks and seeds
            </button>
          )}
        </div>
      </Section>
    </div>
  );
}
