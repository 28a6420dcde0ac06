import { type ReactNode, useId } from "react";
import type { TermName } from "./glossary";
import { NumberInput, type NumberProps } from "./NumberInput";
import { Term } from "./Term";
import "./Fields.css";

interface Labelled {
  label: string;
  /** Makes the label open this definition. */
  term?: TermName;
  disabled?: boolean;
}

function Field({ label, term, control }: Labelled & { control(naming: object): ReactNode }) {
  const id = useId();
  return (
    <span className="field">
      {term ? <Term name={term}>{label}</Term> : <label htmlFor={id}>{label}</label>}
      {control(term ? { "aria-label": label } : { id })}
    </span>
  );
}

interface SelectProps<Value> extends Labelled {
  value: Value;
  options: readonly (Value | { value: Value; label: string })[];
  onChange(value: Value): void;
}

export function SelectField<Value extends string>({ value, options, onChange, ...field }: SelectProps<Value>) {
  const control = (naming: object): ReactNode => (
    <select {...naming} disabled={field.disabled} value={value} onChange={(e) => onChange(e.target.value as Value)}>
      {options
        .map((option) => (typeof option === "string" ? { value: option, label: option } : option))
        .map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
    </select>
  );
  return <Field {...field} control={control} />;
}

export function NumberField({ label, term, ...input }: Labelled & NumberProps) {
  return <Field label={label} term={term} control={(naming) => <NumberInput {...naming} {...input} />} />;
}

interface TextProps extends Labelled {
  value: string;
  onChange(value: string): void;
  placeholder?: string;
}

export function TextField({ label, term, onChange, ...input }: TextProps) {
  const control = (naming: object): ReactNode => (
    <input {...naming} {...input} type="text" spellCheck={false} onChange={({ target }) => onChange(target.value)} />
  );
  return <Field label={label} term={term} control={control} />;
}

interface CheckProps {
  label: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function CheckField({ label, onChange, ...input }: CheckProps) {
  return (
    <label className="check">
      <input {...input} type="checkbox" onChange={({ target }) => onChange(target.checked)} />
      <span>{label}</span>
    </label>
  );
}
