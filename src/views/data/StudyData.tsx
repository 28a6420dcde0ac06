import { groupBy, listSome } from "../../basics/arrays";
import { jsonText } from "../../export/text";
import { MANIFEST_FILE } from "../../run/manifest";
import { useStudy, useWorkspace } from "../../state/context";
import { download } from "../shared/download";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";
import { LabelEditor } from "./LabelEditor";
import { StudyProblems } from "./StudyProblems";

/** Each run.json that the user's answers and mappings have made, to save where its runs will find it. */
function Answers() {
  const { attempt, set, studies } = useWorkspace();
  const { runs, changes } = useStudy();
  const { answers } = changes;
  const ids = runs.map(({ id }) => id).filter((id) => Object.hasOwn(answers, id));
  const alike = [...groupBy(ids, (id) => JSON.stringify(answers[id])).values()];
  if (alike.length === 0) return null;
  const save = ([id]: string[]): void => {
    download(MANIFEST_FILE, jsonText(answers[id]));
    if (alike.length === 1) set({ mappingUnsaved: false });
  };
  const columns: Column<string[]>[] = [
    { header: "For", cell: (own) => (own.length === runs.length ? "every run" : listSome(own, 6)) },
    {
      header: "File",
      cell: (own) => (
        <button type="button" className="quiet" onClick={() => save(own)}>
          Save run.json
        </button>
      ),
    },
  ];
  const back = (
    <button type="button" onClick={() => attempt(studies.dropAnswers)}>
      Back to the runs' own
    </button>
  );
  return (
    <Section
      title="Answers and mappings"
      lead="Save run.json in a run's folder, or beside study.json for every run that has none of its own."
      actions={back}
    >
      <Table label="Answers" rows={alike} rowKey={([id]) => id} columns={columns} />
    </Section>
  );
}

export function StudyData() {
  if (!useStudy().complete) return <Pending />;
  return (
    <div className="stack">
      <StudyProblems />
      <LabelEditor />
      <Answers />
    </div>
  );
}
