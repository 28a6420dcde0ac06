import { SelectField } from "../shared/Fields";

interface Props {
  label: string;
  columns: string[];
  /** Undefined leaves it to be guessed, and null switches it off. */
  value: string | null | undefined;
  /** The labels of undefined and null. Without a label, that option is not offered. */
  unset?: string;
  off?: string;
  onChange(value: string | null | undefined): void;
}

/** A column can have any name, so each option's value says what kind it is. */
export function ColumnField({ label, columns, value, unset, off, onChange }: Props) {
  const names = value && !columns.includes(value) ? [value, ...columns] : columns;
  const options = [
    ...(unset === undefined ? [] : [{ value: "unset", label: unset }]),
    ...(off === undefined ? [] : [{ value: "off", label: off }]),
    ...names.map((name) => ({ value: `column:${name}`, label: name })),
  ];
  const chosen = value === undefined ? "unset" : value === null ? "off" : `column:${value}`;
  const choose = (option: string): void =>
    onChange(option === "unset" ? undefined : option === "off" ? null : option.slice("column:".length));
  return <SelectField label={label} value={chosen} options={options} onChange={choose} />;
}
