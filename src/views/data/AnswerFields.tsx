import type { Manifest } from "../../run/manifest";
import { describeAnswers } from "../../run/reading-words";
import { type DraftProps, unlessEmpty, withKeys } from "./draft";

interface Given {
  text: string;
  /** The keys as they would be without it. */
  without: Partial<Manifest>;
}

function answersIn(draft: Manifest): Given[] {
  const listed = (key: "asIs" | "ignore", describe: (entry: string) => string): Given[] =>
    (draft[key] ?? []).map((entry) => ({
      text: describe(entry),
      without: { [key]: unlessEmpty((draft[key] ?? []).filter((other) => other !== entry)) },
    }));
  const words = Object.entries(draft.values ?? {}).flatMap(([role, meanings]) =>
    Object.entries(meanings).map(([word, meaning]): Given => {
      const rest = unlessEmpty(withKeys<Record<string, unknown>>(meanings, { [word]: undefined }));
      const values = unlessEmpty(withKeys(draft.values ?? {}, { [role]: rest }));
      return { text: `Under ${role}, "${word}" means ${meaning}`, without: { values } };
    }),
  );
  return [
    ...describeAnswers(draft).map(({ key, text }) => ({ text, without: { [key]: undefined } })),
    ...words,
    ...listed("asIs", (id) => `Taken as it is: ${id}`),
    ...listed("ignore", (path) => `${path} is left out`),
  ];
}

/** Answers that no field shows. One that is forgotten is asked again. */
export function AnswerFields({ draft, onChange }: DraftProps) {
  const answers = answersIn(draft);
  if (answers.length === 0) return null;
  return (
    <>
      <h3>Answers</h3>
      {answers.map(({ text, without }) => (
        <div key={text} className="row">
          <span>{text}.</span>
          <button
            type="button"
            className="quiet"
            aria-label={`Forget: ${text}`}
            onClick={() => onChange(withKeys(draft, without))}
          >
            Forget
          </button>
        </div>
      ))}
    </>
  );
}
