import { useRef } from "react";
import { shallow } from "zustand/shallow";

/** The same list as last time while its items have the same fields, so that callers need not memoise theirs. */
export function useStable<Item extends object>(items: Item[]): Item[] {
  const kept = useRef(items);
  const same = kept.current.length === items.length && items.every((item, i) => shallow(item, kept.current[i]));
  if (!same) kept.current = items;
  return kept.current;
}
