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

const FIELDS = "input:not([type=range], [type=checkbox], [type=file]), select, textarea, dialog";

/** The elements that have a use of their own for a key. */
function usersOf(key: string): string {
  if (key.startsWith("Arrow")) return `${FIELDS}, input, .table-scroll`;
  return key === " " ? `${FIELDS}, input:not([type=range]), button, summary` : FIELDS;
}

type Inside = { current: Element | null };

/** Keys that work from anywhere in the element's workspace, except where something else uses them. Letters are lower case. */
export function useKeys(inside: Inside, actions: Record<string, (event: KeyboardEvent) => unknown>): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    if (!Object.hasOwn(actions, key)) return;
    const target = event.target as Element;
    const taken = target.closest(usersOf(key));
    const elsewhere = target.closest(".workspace")?.contains(inside.current) === false;
    if (taken || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[key](event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export function useSideArrows(inside: Inside, step: (by: number) => void): void {
  useKeys(inside, { ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
}
