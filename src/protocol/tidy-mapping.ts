import { plainName } from "../formats/plan";
import type { Mapping } from "../run/manifest";
import { ROLES, type Role } from "../run/roles";

const TIDY_ROLES = ["task", "episode", "stream", "split", "success", "duration", "onset", "time"] as const;
export type TidyColumns = Record<(typeof TIDY_ROLES)[number], string>;

/** Each role's column has the role's name, with a suffix where a monitor's column could be taken for it. */
export function tidyColumns(monitorColumns: Iterable<string>): TidyColumns {
  const taken = new Set([...monitorColumns].map(plainName));
  const free = (name: string): string => (taken.has(plainName(name)) ? free(`${name}_role`) : name);
  return Object.fromEntries(TIDY_ROLES.map((role) => [role, free(role)])) as TidyColumns;
}

/** How a bundle is read. Every role is named or switched off, so that nothing is guessed. */
export function tidyMapping(columns: TidyColumns, timed: boolean): Mapping {
  const off = Object.fromEntries(ROLES.map((role) => [role, null]));
  return { clock: false, columns: { ...off, ...columns, time: timed ? columns.time : null } };
}

/** False once someone has mapped a bundle's columns otherwise. */
export function isTidyMapping({ clock, columns = {}, derive = [], values = {}, outcomeFrom }: Mapping): boolean {
  const asWritten = (role: Role): boolean => {
    const column = columns[role];
    if (!TIDY_ROLES.some((tidy) => tidy === role)) return column === null;
    return (role === "time" && column === null) || new RegExp(`^${role}(_role)*$`).test(String(column));
  };
  return clock === false && ROLES.every(asWritten) && derive.length + Object.keys(values).length === 0 && !outcomeFrom;
}
