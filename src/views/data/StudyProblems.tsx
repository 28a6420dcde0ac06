import { useState } from "react";
import { groupBy, listSome } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import type { Manifest } from "../../run/manifest";
import type { Reading, Refused } from "../../run/reading";
import { useStudy, useWorkspace } from "../../state/context";
import { Alert } from "../shared/Alert";
import { Fold } from "../shared/Fold";
import { ignoreSecondClick } from "../shared/gestures";
import { Pager, usePage } from "../shared/Pager";
import { FileTables } from "./FileTables";
import { MappingEditor } from "./MappingEditor";
import { QuestionCard } from "./QuestionCard";
import "./DataView.css";

const KINDS_AT_ONCE = 3;
const NAMED_RUNS = 6;

function Editor({ member, reading }: { member: string; reading: Reading }) {
  const { studies } = useWorkspace();
  const { source } = useStudy();
  const [draft, setDraft] = useState<Manifest | null>(null);
  return (
    <div className="stack">
      <MappingEditor
        source={source}
        member={member}
        reading={reading}
        edited={draft}
        onEdit={setDraft}
        onApply={(mapping) => studies.answer(member, mapping)}
      />
      <FileTables reading={reading} />
    </div>
  );
}

/** Runs that were refused alike. The first speaks for all. */
function Problem({ ids, refused }: { ids: string[]; refused: Refused }) {
  const { attempt, studies } = useWorkspace();
  const { question, reading } = refused;
  const [first] = ids;
  const subject = ids.length > 1 ? counted(ids.length, "run") : `The run ${first}`;
  const verb = question ? `need${ids.length > 1 ? "" : "s"} an answer first` : "could not be opened";
  const lines = ids.length > 1 ? [`They are ${listSome(ids, NAMED_RUNS)}. In the first:`] : [];
  return (
    <>
      <Alert title={`${subject} ${verb}`} lines={lines} refused={refused} calm={Boolean(question)}>
        {question && "One answer serves every run that has the same columns."}
      </Alert>
      {question && reading && (
        <div onClickCapture={ignoreSecondClick}>
          <QuestionCard
            question={question}
            reading={reading}
            onAnswer={(answer) => attempt(() => studies.answer(first, answer))}
          />
        </div>
      )}
      {reading && (
        <Fold name={`Files of ${first}`} summary={`See what was read of ${first}, and change its mapping`}>
          <Editor member={first} reading={reading} />
        </Fold>
      )}
    </>
  );
}

/** The study's runs that did not open, questions first. They wait for the last run, so that one answer reaches all. */
export function StudyProblems() {
  const { runs, complete, id } = useStudy();
  const refused = runs.flatMap((run) => (complete && run.refused ? [{ id: run.id, refused: run.refused }] : []));
  const kinds = [
    ...groupBy(refused, (run) => run.refused.question?.text ?? run.refused.problems[0].message).values(),
  ].sort(([a], [b]) => Number(!a.refused.question) - Number(!b.refused.question));
  const page = usePage("Problems", kinds.length, KINDS_AT_ONCE);
  return (
    <>
      {kinds.slice(page.from, page.to).map((alike) => (
        <Problem key={`${id} ${alike[0].id}`} ids={alike.map((run) => run.id)} refused={alike[0].refused} />
      ))}
      <Pager page={page} noun="Problems" />
    </>
  );
}
