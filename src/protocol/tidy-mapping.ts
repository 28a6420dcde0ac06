import { plainName } from "../formats/plan";
import { type Manifest, type Mapping, mappingSchema } from "../run/manifest";
import { ROLES, type Role } from "../run/roles";

const TIDY_ROLES = ["task", "episode", "stream", "split", "cluster", "success", "duration", "onset", "time"] as const;
export type TidyColumns = Record<(typeof TIDY_ROLES)[number], string>;

/** Each role's column has the role's name, with a suffix where a monitor's column could be taken for it. */
export function tidyColumns(monitorColumns: Iterable<string>): TidyColumns {
  const taken = new Set([...monitorColumns].map(plainName));
  const free = (name: string): string => (taken.has(plainName(name)) ? free(`${name}_role`) : name);
  return Object.fromEntries(TIDY_ROLES.map((role) => [role, free(role)])) as TidyColumns;
}

/** How a bundle is read. Every role is named or switched off, so that nothing is guessed. */
export function tidyMapping(columns: TidyColumns, timed: boolean, clustered: boolean): Mapping {
  const off = Object.fromEntries(ROLES.map((role) => [role, null]));
  return {
    clock: false,
    columns: { ...off, ...columns, time: timed ? columns.time : null, cluster: clustered ? columns.cluster : null },
  };
}

const SENSOR_TABLE = /(^|\/)sensors(-\d+)?\.(csv|parquet)$/;

/** Every sensor table of the bundle and no other, each read as it stands. */
function hasTidySensors({ sensors = [], files = [] }: Manifest): boolean {
  const plain = sensors.map((entry) => {
    if (typeof entry === "string") return entry;
    const { file, ...mapping } = entry;
    return Object.values(mapping).some((part) => Object.keys(part ?? {}).length > 0) ? "" : file;
  });
  return (
    plain.every((file) => SENSOR_TABLE.test(file)) &&
    files.every((file) => !SENSOR_TABLE.test(file) || plain.includes(file))
  );
}

const CHECKED_KEYS = ["clock", "columns", "derive", "values", "sensors", "asIs", "videoAlignment"];

/** False once someone has mapped a bundle's columns otherwise. */
export function isTidyMapping(manifest: Manifest): boolean {
  const { clock, columns = {}, derive = [], values = {} } = manifest;
  const asWritten = (role: Role): boolean => {
    const column = columns[role];
    // A bundle from before a role existed does not name it.
    if (column === undefined) return role === "mask" || role === "cluster";
    if (!TIDY_ROLES.some((tidy) => tidy === role)) return column === null;
    return (
      ((role === "time" || role === "cluster") && column === null) ||
      new RegExp(`^${role}(_role)*$`).test(String(column))
    );
  };
  const others = Object.keys(mappingSchema.shape).filter((key) => !CHECKED_KEYS.includes(key)) as (keyof Mapping)[];
  const added = derive.length + Object.keys(values).length > 0 || others.some((key) => manifest[key] !== undefined);
  return clock === false && ROLES.every(asWritten) && !added && hasTidySensors(manifest);
}
