import { TIMER } from "../../run/run";
import { useStore } from "../../state/context";
import { type DraftProps, followingName, type StudyDraft } from "../../state/protocol-draft";
import { CheckField, TextField } from "../shared/Fields";
import { NamesField } from "./PlanFields";

type Method = StudyDraft["methods"][number];

const NEW_METHOD: Method = { name: "", repeats: "", candidates: "" };

function StudyTable({ study, draft, change }: DraftProps & { study: StudyDraft }) {
  const { methods } = study;
  function replace(at: number, method: Method | null): void {
    change({
      study: { ...study, methods: method ? methods.with(at, method) : methods.toSpliced(at, 1) },
      primary: followingName(draft, methods[at].name, method?.name ?? ""),
    });
  }
  return (
    <>
      <p className="muted">Each method is to have exactly its repeats and candidates on every benchmark.</p>
      <div className="row">
        <NamesField
          label="Benchmarks"
          value={study.benchmarks}
          onChange={(benchmarks) => change({ study: { ...study, benchmarks } })}
        />
      </div>
      <ul>
        {methods.map((method, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the name is being typed, so only the position is stable
          <li key={at} className="row">
            <TextField label="Method" value={method.name} onChange={(name) => replace(at, { ...method, name })} />
            <TextField
              label="Repeats"
              placeholder="none, or 0, 1, 2"
              value={method.repeats}
              onChange={(repeats) => replace(at, { ...method, repeats })}
            />
            <TextField
              label="Candidates"
              placeholder="none"
              value={method.candidates}
              onChange={(candidates) => replace(at, { ...method, candidates })}
            />
            <button
              type="button"
              className="quiet"
              aria-label={`Remove ${method.name || "this method"}`}
              onClick={() => replace(at, null)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      <div className="row">
        <button type="button" onClick={() => change({ study: { ...study, methods: [...methods, NEW_METHOD] } })}>
          Add a method
        </button>
      </div>
    </>
  );
}

export function StudyFields({ draft, change }: DraftProps) {
  const open = useStore((state) => state.study?.design);
  // A study's test is of methods, and a run's of monitors.
  const become = (study: StudyDraft | null): void =>
    change({ study, primary: { ...draft.primary, monitor: "", against: TIMER, measure: "ranking" } });
  const first: StudyDraft = {
    benchmarks: open?.benchmarks.join("\n") ?? "",
    methods: open?.methods.map(({ name, repeats = [], candidates = [] }) => ({
      name,
      repeats: repeats.join(", "),
      candidates: candidates.join(", "),
    })) ?? [NEW_METHOD],
  };
  return (
    <fieldset>
      <legend>Study</legend>
      <CheckField
        label="It is for a study: several methods, benchmarks or seeds in one table"
        checked={draft.study !== null}
        onChange={(on) => become(on ? first : null)}
      />
      {draft.study && <StudyTable study={draft.study} draft={draft} change={change} />}
    </fieldset>
  );
}
