import type { Role } from "../../run/roles";
import { ColumnField } from "./ColumnField";
import { type DraftProps, logColumns, withRole } from "./draft";
import { ROLE_LABELS } from "./role-words";

function RoleField({ role, draft, reading, onChange }: DraftProps & { role: Role }) {
  const label = ROLE_LABELS[role];
  const stated = draft.columns?.[role];
  const found = reading.roles[role];
  const columns = logColumns(reading);
  const [first, ...rest] = Array.isArray(stated) ? stated : [stated];
  const set = (names: (string | null | undefined)[]): void => {
    const kept = names.filter((name) => typeof name === "string");
    onChange(withRole(draft, role, kept.length > 1 ? kept : (kept[0] ?? names[0])));
  };
  const base = first ?? found?.columns[0];
  const mayJoin = (role === "task" || role === "episode") && first !== null && base !== undefined;
  const unset =
    stated !== undefined
      ? "Guess"
      : found
        ? `${found.columns.join(", ")} (${found.guessed ? "guessed" : "protocol"})`
        : "None found";
  return (
    <div className="data-role">
      <ColumnField
        label={label}
        columns={columns}
        value={first}
        unset={unset}
        off="None"
        onChange={(name) => set(name ? [name, ...rest] : [name])}
      />
      {mayJoin &&
        [...rest, undefined].map((name, i) => (
          <ColumnField
            key={name ?? ""}
            label={`${label}, joined with${i > 0 ? ` (${i + 1})` : ""}`}
            columns={columns.filter((column) => column === name || ![base, ...rest].includes(column))}
            value={name}
            unset="Nothing"
            onChange={(other) => set([base, ...rest.toSpliced(i, 1, other)])}
          />
        ))}
    </div>
  );
}

export function RoleFields({ roles, ...props }: DraftProps & { roles: Role[] }) {
  return (
    <div className="data-fields">
      {roles.map((role) => (
        <RoleField key={role} role={role} {...props} />
      ))}
    </div>
  );
}
