import { type AriaAttributes, useEffect, useEffectEvent, useId, useLayoutEffect, useRef, useState } from "react";
import "./Fields.css";

/** Which numbers a field takes, and the words that finish "Enter …". */
export interface Allowed {
  test(value: number): boolean;
  wording: string;
}

const ANY: Allowed = { test: () => true, wording: "a number" };
export const POSITIVE: Allowed = { test: (value) => value > 0, wording: "a number above 0" };
export const SHARE: Allowed = {
  test: (value) => value > 0 && value < 1,
  wording: "a share between 0 and 1: for 5%, type 0.05",
};

export const between = (min: number, max = Infinity): Allowed => ({
  test: (value) => value >= min && value <= max,
  wording: max < Infinity ? `a number from ${min} to ${max}` : `a number of ${min} or more`,
});

export const wholeFrom = (min: number): Allowed => ({
  test: (value) => Number.isSafeInteger(value) && value >= min,
  wording: `a whole number of ${min} or more`,
});

export interface NumberProps {
  value: number | null;
  onChange(value: number): void;
  allowed?: Allowed;
  placeholder?: string;
  disabled?: boolean;
}

/** Whether no field inside holds a refused number. If one does, it takes the focus. Call it before acting on fields. */
export function hasValidFields(container: Element | null): boolean {
  const refused = container?.querySelector<HTMLElement>("[aria-invalid=true]");
  refused?.focus();
  return !refused;
}

/**
 * Passes a number on when it is committed: by Enter, by leaving the field or by a step. A bad one stays in the field
 * with the reason, until it is mended, Escape is pressed, or the value changes by other means.
 */
export function NumberInput({ value, onChange, allowed = ANY, ...input }: NumberProps & AriaAttributes) {
  const [element, id] = [useRef<HTMLInputElement>(null), useId()];
  const [draft, setDraft] = useState<{ text: string; refused: boolean } | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new value takes the place of one that was refused
  useLayoutEffect(() => setDraft((typed) => (typed?.refused ? null : typed)), [value]);

  const exact = value !== null && Number.isFinite(value) ? `${value}` : "";
  const commit = (): void => {
    if (!element.current) return;
    const { value: text, valueAsNumber: number, validity } = element.current;
    const unchanged = number === value || (text === exact && !validity.badInput);
    const refused = !unchanged && !(Number.isFinite(number) && allowed.test(number));
    setDraft(refused ? { text, refused } : null);
    if (!unchanged && !refused) onChange(number);
  };
  // React's onChange fires for each keystroke. The browser's own event comes with a step of the spinner.
  const onStep = useEffectEvent(commit);
  useEffect(() => element.current?.addEventListener("change", () => onStep()), [element]);
  return (
    <>
      <input
        {...input}
        ref={element}
        type="number"
        step="any"
        value={draft?.text ?? exact}
        aria-invalid={draft?.refused ?? false}
        aria-describedby={draft?.refused ? id : undefined}
        onChange={({ target }) => setDraft({ text: target.value, refused: false })}
        onBlur={commit}
        onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(null))}
      />
      {draft?.refused && (
        <small id={id} className="field-problem" role="alert">
          Enter {allowed.wording}.
        </small>
      )}
    </>
  );
}
