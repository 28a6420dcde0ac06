import { type MouseEvent, useEffect, useEffectEvent } from "react";

/**
 * For `onClickCapture` on a part whose buttons put something new under the pointer, such as the next failure or
 * question. The second click of a double click would act on that unseen.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button:not(.steps *)")) return;
  event.preventDefault();
  event.stopPropagation();
}

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** Left and right step from anywhere in the element's workspace, except where a field or a table uses them. */
export function useSideArrows(inside: { current: Element | null }, step: (by: number) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const by = STEPS.get(event.key);
    const target = event.target as Element;
    const taken = target.closest("input, select, textarea, .table-scroll, dialog");
    const elsewhere = target.closest(".workspace")?.contains(inside.current) === false;
    if (!by || taken || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
