import type { MonitorDefinition } from "../../run/manifest";
import { NumberField, SelectField, TextField } from "../shared/Fields";
import { Pager, usePage } from "../shared/Pager";
import { ColumnField } from "./ColumnField";
import { type DraftProps, logColumns, withKeys } from "./draft";

const DIRECTIONS = [
  { value: "higher", label: "A high score" },
  { value: "lower", label: "A low score" },
] as const;

const TRANSFORMS = { none: undefined, cumsum: "cumsum", sum: { sum: 5 } } as const;
const TRANSFORM_OPTIONS = [
  { value: "none", label: "None" },
  { value: "cumsum", label: "Of all samples" },
  { value: "sum", label: "Of the last few" },
] as const;

interface RowProps {
  monitor: MonitorDefinition;
  columns: string[];
  /** The threshold column that was found for it. */
  found: string | null | undefined;
  onChange(monitor: MonitorDefinition | null): void;
}

function MonitorRow({ monitor, columns, found, onChange }: RowProps) {
  const { name, column = name, direction = "higher", transform, threshold } = monitor;
  const change = (keys: Partial<MonitorDefinition>): void => {
    const changed = withKeys({ ...monitor, column }, keys);
    onChange(changed.column === changed.name ? withKeys(changed, { column: undefined }) : changed);
  };
  return (
    <fieldset className="data-row" aria-label={`Monitor ${name}`}>
      <TextField label="Name" value={name} onChange={(text) => change({ name: text })} />
      <ColumnField
        label="Column"
        columns={columns}
        value={column}
        onChange={(other) => other && change({ column: other, name: name === column ? other : name })}
      />
      <SelectField
        label="Failure is"
        value={direction}
        options={DIRECTIONS}
        onChange={(way) => change({ direction: way === "lower" ? way : undefined })}
      />
      <SelectField
        label="Running sum"
        value={typeof transform === "object" ? "sum" : (transform ?? "none")}
        options={TRANSFORM_OPTIONS}
        onChange={(kind) => change({ transform: TRANSFORMS[kind] })}
      />
      {typeof transform === "object" && (
        <NumberField
          label="Samples"
          value={transform.sum}
          min={1}
          accepts={Number.isInteger}
          onChange={(sum) => change({ transform: { sum } })}
        />
      )}
      <ColumnField
        label="Logged threshold"
        columns={columns}
        value={threshold}
        unset={threshold !== undefined ? "Guess" : found ? `${found} (guessed)` : "None found"}
        off="None"
        onChange={(other) => change({ threshold: other })}
      />
      <button type="button" className="quiet" onClick={() => onChange(null)}>
        Remove
      </button>
    </fieldset>
  );
}

const SHOWN_AT_ONCE = 20;

export function MonitorFields({ draft, reading, onChange }: DraftProps) {
  const guessed = reading.monitors.map(({ name, column, direction, transform }) =>
    withKeys<MonitorDefinition>(
      { name },
      {
        column: column === name ? undefined : column,
        direction: direction === "lower" ? direction : undefined,
        transform,
      },
    ),
  );
  const monitors = draft.monitors ?? guessed;
  const page = usePage(monitors.length, SHOWN_AT_ONCE);
  const inUse = monitors.map(({ name, column = name }) => column);
  const columns = [...new Set([...logColumns(reading), ...inUse])];
  const set = (changed: MonitorDefinition[] | undefined): void => onChange(withKeys(draft, { monitors: changed }));
  const add = (): void => {
    const free = reading.tables
      .flatMap((table) => table.columns)
      .filter(({ name, takenFor }) => takenFor.length === 0 && !inUse.includes(name));
    const column =
      (free.find(({ examples }) => /^\[?-?\d*\.\d/.test(examples[1] ?? "")) ?? free[0])?.name ?? inUse[0] ?? columns[0];
    const name = monitors.some((monitor) => monitor.name === column) ? `${column} ${monitors.length + 1}` : column;
    set([...monitors, name === column ? { name } : { name, column }]);
  };
  return (
    <>
      {monitors.length === 0 && (
        <p className="muted">
          {draft.monitors
            ? "None: the timer is shown alone."
            : "None found so far. Any numeric column that varies within an episode will be one."}
        </p>
      )}
      {monitors.slice(page.from, page.to).map((monitor, offset) => {
        const i = page.from + offset;
        return (
          <MonitorRow
            key={i}
            monitor={monitor}
            columns={columns}
            found={reading.monitors.find(({ name }) => name === monitor.name)?.threshold}
            onChange={(changed) => set(changed ? monitors.with(i, changed) : monitors.toSpliced(i, 1))}
          />
        );
      })}
      <Pager page={page} noun="Monitors" />
      <div className="row">
        <button type="button" onClick={add}>
          Add a monitor
        </button>
        {draft.monitors && (
          <button type="button" className="quiet" onClick={() => set(undefined)}>
            Take every column that varies
          </button>
        )}
      </div>
    </>
  );
}
