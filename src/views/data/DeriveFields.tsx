import { TextField } from "../shared/Fields";
import { ColumnField } from "./ColumnField";
import { type DraftProps, logColumns, unlessEmpty, withKeys } from "./draft";

export function DeriveFields({ draft, reading, onChange }: DraftProps) {
  const rules = draft.derive ?? [];
  const set = (changed: typeof rules): void => onChange(withKeys(draft, { derive: unlessEmpty(changed) }));
  return (
    <>
      <p className="muted">
        Cut new columns out of a file's name, folder or path, or out of a column, with a pattern such as{" "}
        <code>{"task{task}_ep{episode}"}</code>.
      </p>
      {[...rules.keys()].map((i) => (
        <fieldset key={i} className="data-row" aria-label={`Rule ${i + 1}`}>
          <ColumnField
            label="From"
            columns={logColumns(reading)}
            value={rules[i].from}
            onChange={(from) => from && set(rules.with(i, { ...rules[i], from }))}
          />
          <TextField
            label="Pattern"
            value={rules[i].pattern}
            onChange={(pattern) => set(rules.with(i, { ...rules[i], pattern }))}
          />
          <button type="button" className="quiet" onClick={() => set(rules.toSpliced(i, 1))}>
            Remove
          </button>
        </fieldset>
      ))}
      <div className="row">
        <button type="button" onClick={() => set([...rules, { from: "$file", pattern: "{task}" }])}>
          Add a rule
        </button>
      </div>
    </>
  );
}
