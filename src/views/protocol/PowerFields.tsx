import { powerChart } from "../../charts/descriptions/power";
import { counted } from "../../formats/counts";
import { MOST_PLANNED } from "../../planning/assumptions";
import type { SuitePlan } from "../../planning/plan";
import {
  CALIBRATION_HEADER,
  calibrationCells,
  describeCalibration,
  describeExpected,
  describePower,
  isWeak,
  reachOfPower,
} from "../../planning/words";
import { EXPECTED_RANGES, type Expected } from "../../protocol/schema";
import { useStore, useWorkspace } from "../../state/context";
import {
  type DraftProps,
  expectedIn,
  namedTasks,
  pilotIn,
  pilotTestOf,
  planRequestOf,
} from "../../state/protocol-draft";
import { useOwnAnswer } from "../../state/use-own-worker";
import { Figure } from "../figure/Figure";
import { Alert } from "../shared/Alert";
import { NumberField } from "../shared/Fields";
import { type Allowed, between, SHARE } from "../shared/NumberInput";
import { Pending } from "../shared/Pending";
import { Table } from "../shared/Table";
import { useAction } from "../shared/use-action";

const TASK_COUNT: Allowed = {
  test: (value) => Number.isInteger(value) && value >= 1 && value <= MOST_PLANNED,
  wording: "a whole number from 1 to 100,000",
};

const ASSUMPTIONS: [key: Exclude<keyof Expected, "pilot">, label: string, allowed: Allowed][] = [
  ["failureRate", "Failure rate", between(...EXPECTED_RANGES.failureRate)],
  ["auc", "True AUC", between(...EXPECTED_RANGES.auc)],
  ["againstAuc", "The other's AUC", between(...EXPECTED_RANGES.auc)],
  ["correlation", "Correlation of their peaks", between(...EXPECTED_RANGES.correlation)],
];

function Basis({ draft, change }: DraftProps) {
  const { ask } = useWorkspace();
  const run = useStore((state) => state.run);
  const { act, busy, alert } = useAction("This run cannot be the pilot");
  const [pilot, expected, test] = [pilotIn(draft), expectedIn(draft), pilotTestOf(draft)];
  async function takePilot(name: string): Promise<void> {
    change({ pilot: { name, test, expected: await ask("pilotOf", test) } });
  }
  return (
    <>
      <div className="row">
        {namedTasks(draft) === 0 && (
          <NumberField
            label="Number of tasks"
            value={draft.taskCount}
            allowed={TASK_COUNT}
            onChange={(taskCount) => change({ taskCount })}
          />
        )}
        {ASSUMPTIONS.filter(([key]) => !pilot && key in expected).map(([key, label, allowed]) => (
          <NumberField
            key={key}
            label={label}
            value={expected[key] ?? null}
            allowed={allowed}
            onChange={(value) => change({ assumed: { ...draft.assumed, [key]: value } })}
          />
        ))}
        <NumberField
          label="Wanted power"
          value={draft.wantedPower}
          allowed={SHARE}
          onChange={(wantedPower) => change({ wantedPower })}
        />
      </div>
      {pilot && (
        <div className="row">
          <span>
            The pilot is <bdi>{pilot.name}</bdi>.
          </span>
          <button type="button" className="quiet" onClick={() => change({ pilot: null })}>
            Use assumptions instead
          </button>
        </div>
      )}
      {!pilot && run && !draft.study && (
        <div className="row">
          <button
            type="button"
            disabled={test.monitor === ""}
            aria-disabled={busy}
            onClick={() => act(() => takePilot(run.name))}
          >
            Take this run as the pilot
          </button>
          {test.monitor === "" && <span className="muted">Choose the primary test first.</span>}
          {test.monitor !== "" && draft.pilot && (
            <span className="muted">The test has changed since it was taken.</span>
          )}
        </div>
      )}
      {alert}
    </>
  );
}

function Findings({ plan, stale, draft, change }: DraftProps & { plan: SuitePlan; stale: boolean }) {
  const { needed, expected, calibration } = plan;
  const caveats = reachOfPower(draft.primary.measure, draft.study !== null);
  const basis = `${counted(plan.tasks, "task")}, tested at level ${plan.level}. ${describeExpected(expected)}`;
  return (
    <>
      <p data-testid="plan-power">
        <strong className={isWeak(plan) ? "tone-wary" : undefined}>{describePower(plan)}</strong>{" "}
        {[describeExpected(expected), ...caveats].join(" ")}
      </p>
      {needed !== null && `${needed}` !== draft.episodesPerTask.trim() && (
        <div className="row">
          <button type="button" disabled={stale} onClick={() => change({ episodesPerTask: `${needed}` })}>
            Plan {counted(needed, "episode")} a task
          </button>
        </div>
      )}
      <div className="columns">
        <Figure chart={powerChart(plan)} saves={{ basis }} />
        <div className="stack">
          <p>{describeCalibration(calibration)}</p>
          <Table
            label="False-alarm rates by calibration successes"
            rows={calibration.sizes.map(calibrationCells)}
            rowKey={([successes]) => successes}
            columns={CALIBRATION_HEADER.map((header, at) => ({
              header,
              numeric: true,
              cell: (row: string[]) => row[at],
            }))}
          />
        </div>
      </div>
    </>
  );
}

export function PowerFields(fields: DraftProps) {
  const { data, refused, stale } = useOwnAnswer((api, request) => api.plan(request), planRequestOf(fields.draft));
  return (
    <fieldset>
      <legend>Power</legend>
      <p className="muted">
        How likely the suite is to show what you expect of the monitor.{stale && data && " Simulating…"}
      </p>
      <Basis {...fields} />
      {refused && <Alert title="The power cannot be worked out" refused={refused} />}
      <div className="stack plan-findings" aria-busy={stale}>
        {data ? <Findings plan={data} stale={stale} {...fields} /> : !refused && <Pending height={380} />}
      </div>
    </fieldset>
  );
}
