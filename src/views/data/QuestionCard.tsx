import type { Manifest } from "../../run/manifest";
import type { Question, Reading } from "../../run/reading";
import { ColumnField } from "./ColumnField";
import { logColumns, withRole } from "./draft";

interface Props {
  question: Question;
  reading: Reading;
  onAnswer(manifest: Manifest): void;
}

/** What must be said before the run can open, with the likely answers first. */
export function QuestionCard({ question: { text, role, answers }, reading, onAnswer }: Props) {
  const answerWith = (column: string | null | undefined): void => {
    if (role && column) onAnswer(withRole(reading.manifest, role, column));
  };
  return (
    <section className="data-question stack" aria-label="Question">
      <h2>{text}</h2>
      <div className="data-answers">
        {answers.map(({ label, examples = [], manifest }) => (
          <button key={label} type="button" onClick={() => onAnswer(manifest)}>
            <strong>{label}</strong>
            {examples.length > 0 && <span className="muted">{examples.join(", ")}</span>}
          </button>
        ))}
      </div>
      {role && (
        <div className="row">
          <ColumnField
            label="Another column"
            columns={logColumns(reading)}
            value={undefined}
            unset="Choose…"
            onChange={answerWith}
          />
          {role === "success" && (
            <ColumnField
              label="Or one that is true for a failure"
              columns={logColumns(reading)}
              value={undefined}
              unset="Choose…"
              onChange={(column) => column && onAnswer(withRole(reading.manifest, "failed", column))}
            />
          )}
        </div>
      )}
    </section>
  );
}
