import type { Manifest, SensorFile } from "../../run/manifest";
import type { TableReading } from "../../run/reading";
import { AXES, BODIES, SENSOR_CHANNELS } from "../../run/sensor-log";
import { CheckField, TextField } from "../shared/Fields";
import { ColumnField } from "./ColumnField";
import { type DraftProps, unlessEmpty, withKeys } from "./draft";

type Mapping = Omit<SensorFile, "file">;

const PER_DETECTION = ["tag", ...AXES] as const;

const entriesOf = ({ sensors = [] }: Manifest): SensorFile[] =>
  sensors.map((entry) => (typeof entry === "string" ? { file: entry } : entry));

function SensorTable({ table, draft, onChange }: Omit<DraftProps, "reading"> & { table: TableReading }) {
  const paths = new Set(table.files.map(({ path }) => path));
  const entry = entriesOf(draft).find(({ file }) => paths.has(file));
  const { columns = {}, tags = {} } = entry ?? {};
  const set = (mapping: Mapping | null): void => {
    const others = entriesOf(draft).filter(({ file }) => !paths.has(file));
    const own = mapping ? [...paths].map((file) => withKeys({ ...entry, file }, mapping)) : [];
    onChange(withKeys(draft, { sensors: unlessEmpty([...others, ...own]) }));
  };
  const byName = table.holds === "sensors" && !entry;
  const names = table.columns.map(({ name }) => name);
  const takenFor = (what: string): string[] =>
    table.columns.filter((column) => column.takenFor.includes(what)).map(({ name }) => name);
  const perDetection = columns.tag !== undefined || takenFor("tag").length > 0;
  const shown = ["time", ...(perDetection ? PER_DETECTION : [...SENSOR_CHANNELS, "tag"])] as (keyof typeof columns)[];
  const title = `${table.files[0].path}${paths.size > 1 ? ` and ${paths.size - 1} more` : ""}`;
  return (
    <fieldset className="data-sensors stack" aria-label={title}>
      <CheckField
        label={`${title} holds sensor readings`}
        checked={byName || entry !== undefined}
        disabled={byName}
        onChange={(on) => set(on ? {} : null)}
      />
      {(byName || entry) && (
        <div className="data-fields">
          {shown.map((channel) => (
            <ColumnField
              key={channel}
              label={channel === "tag" ? "Tag, if rows are per detection" : channel}
              columns={names}
              value={columns[channel]}
              unset={
                columns[channel]
                  ? "By its name"
                  : (takenFor(channel)[0] ?? names.find((name) => name === channel) ?? "None found")
              }
              onChange={(name) => set({ columns: unlessEmpty(withKeys(columns, { [channel]: name })) })}
            />
          ))}
          {perDetection &&
            BODIES.map((body) => (
              <TextField
                key={body}
                label={`Tag on the ${body}`}
                value={`${tags[body] ?? ""}`}
                onChange={(id) => set({ tags: unlessEmpty(withKeys(tags, { [body]: id.trim() || undefined })) })}
              />
            ))}
        </div>
      )}
    </fieldset>
  );
}

export function SensorFields({ reading, ...props }: DraftProps) {
  return (
    <>
      <p className="muted">Tag poses and joint readings mark when each failure began. They are never monitors.</p>
      {reading.tables
        .filter(({ holds }) => holds !== "episodes")
        .map((table) => (
          <SensorTable key={table.files[0].path} table={table} {...props} />
        ))}
    </>
  );
}
