import type { Manifest } from "../../run/manifest";
import type { Question, Reading } from "../../run/reading";
import { ColumnField } from "./ColumnField";
import { logColumns, withRole } from "./draft";
import { ROLE_WORDS } from "./role-words";

interface Props {
  question: Question;
  reading: Reading;
  onAnswer(manifest: Manifest): void;
}

/** What must be said before the run can open, with the likely answers first. */
export function QuestionCard({ question: { role, likely, answers }, reading, onAnswer }: Props) {
  if (!role && answers.length === 0) return null;
  const examplesOf = (name: string): string =>
    reading.tables
      .flatMap(({ columns }) => columns)
      .find((column) => column.name === name)
      ?.examples.join(", ") ?? "";
  const answerWith = (column: string | null | undefined): void => {
    if (role && column) onAnswer(withRole(reading.manifest, role, column));
  };
  return (
    <section className="data-question stack" aria-label="Question">
      <h2>{role ? ROLE_WORDS[role].question : "How is this to be read?"}</h2>
      <div className="data-answers">
        {likely.map((name) => (
          <button key={name} type="button" onClick={() => answerWith(name)}>
            <strong>{name}</strong>
            <span className="muted">{examplesOf(name)}</span>
          </button>
        ))}
        {answers.map(({ label, manifest }) => (
          <button key={label} type="button" onClick={() => onAnswer(manifest)}>
            {label}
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
