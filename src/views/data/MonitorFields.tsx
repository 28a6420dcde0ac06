import type { MonitorDefinition } from "../../run/manifest";
import { SelectField, TextField } from "../shared/Fields";
import { Pager, usePage } from "../shared/Pager";
import { ScoreFields } from "../shared/ScoreFields";
import { ColumnField } from "./ColumnField";
import { type DraftProps, logColumns, withKeys } from "./draft";

interface RowProps {
  monitor: MonitorDefinition;
  columns: string[];
  /** The threshold column that was found for it. */
  found: string | null | undefined;
  onChange(monitor: MonitorDefinition | null): void;
}

const KINDS = [
  { value: "scores", label: "Scores or flags" },
  { value: "alarms", label: "Alarm times" },
] as const;

function MonitorRow({ monitor, columns, found, onChange }: RowProps) {
  const { name, alarmTime, column = alarmTime ?? name, threshold } = monitor;
  const change = (keys: Partial<MonitorDefinition>): void => {
    const changed = withKeys({ ...monitor, column }, keys);
    onChange(changed.column === changed.name ? withKeys(changed, { column: undefined }) : changed);
  };
  return (
    <fieldset className="data-row" aria-label={`Monitor ${name}`}>
      <TextField label="Name" value={name} onChange={(text) => change({ name: text })} />
      <SelectField
        label="It logs"
        value={alarmTime ? "alarms" : "scores"}
        options={KINDS}
        onChange={(kind) => onChange(kind === "alarms" ? { name, alarmTime: column } : { name, column })}
      />
      {alarmTime ? (
        <TextField
          label="Column of alarm times"
          placeholder="t_alarm, or events/t"
          value={alarmTime}
          onChange={(other) => other && onChange({ name, alarmTime: other })}
        />
      ) : (
        <>
          <ColumnField
            label="Column"
            columns={columns}
            value={column}
            onChange={(other) => other && change({ column: other, name: name === column ? other : name })}
          />
          <ScoreFields monitor={monitor} onChange={change} />
          <ColumnField
            label="Logged threshold"
            columns={columns}
            value={threshold}
            unset={threshold !== undefined ? "Guess" : found ? `${found} (guessed)` : "None found"}
            off="None"
            onChange={(other) => change({ threshold: other })}
          />
        </>
      )}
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
  const page = usePage("Monitors", monitors.length, SHOWN_AT_ONCE);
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
