import { listSome } from "../../basics/arrays";
import { LABELS, type Label, type Labels } from "../../run/study-file";
import { useStudy } from "../../state/context";
import { withRun } from "../../study/edits";
import type { PlannedRun, StudyPlan } from "../../study/study";
import { type Column, Table } from "../shared/Table";
import { ViewLink } from "../shared/ViewLink";
import { withKeys } from "./draft";

export const LABEL_NAMES: Record<Label, string> = {
  benchmark: "Benchmark",
  method: "Method",
  repeat: "Repeat",
  candidate: "Candidate",
};

const IF_ABSENT: Record<Label, string> = { benchmark: "its name", method: "its monitors", repeat: "", candidate: "" };

interface Props {
  plan: StudyPlan;
  /** The plan is that of an earlier study.json, so a change to it would undo a later one. */
  outdated: boolean;
  onChange(plan: StudyPlan): void;
}

/** Each run with its labels, to correct one by one. */
export function RunLabels({ plan, outdated, onChange }: Props) {
  const states = new Map(useStudy().runs.map((run) => [run.id, run]));
  const change = (id: string, labels: Labels | null): void => {
    const runs = plan.runs.flatMap((run) => (run.id !== id ? [run] : labels ? [{ ...run, labels }] : []));
    onChange({ ...plan, manifest: withRun(plan, id, labels), runs });
  };
  const columns: Column<PlannedRun>[] = [
    {
      header: "Run",
      cell: ({ id }) =>
        states.get(id)?.state === "open" ? (
          <ViewLink view="data" member={id} title="See how its files were read">
            {id}
          </ViewLink>
        ) : (
          <>
            {id} {states.has(id) && <span className="badge warning">refused</span>}
          </>
        ),
    },
    ...LABELS.map((label) => ({
      header: LABEL_NAMES[label],
      cell: ({ id, labels, where }: PlannedRun) =>
        // The parts of a long table share one entry, and take their labels from its columns.
        where ? (
          labels[label]
        ) : (
          <input
            type="text"
            className={`run-label ${label}`}
            aria-label={`${LABEL_NAMES[label]} of ${id}`}
            spellCheck={false}
            disabled={outdated}
            placeholder={IF_ABSENT[label]}
            value={labels[label] ?? ""}
            onChange={({ target }) => change(id, withKeys(labels, { [label]: target.value || undefined }))}
          />
        ),
    })),
    {
      header: "Monitors",
      cell: ({ id }) => <span className="muted">{listSome(states.get(id)?.monitors ?? [], 2)}</span>,
    },
    {
      header: <span className="visually-hidden">Leave out</span>,
      cell: ({ id, where }) =>
        !where &&
        plan.runs.length > 1 && (
          <button
            type="button"
            className="quiet nowrap"
            aria-label={`Leave out ${id}`}
            disabled={outdated}
            onClick={() => change(id, null)}
          >
            Leave out
          </button>
        ),
    },
  ];
  return <Table label="Runs" rows={plan.runs} rowKey={({ id }) => id} columns={columns} />;
}
