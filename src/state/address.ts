import { writeLink } from "./link";
import type { Place } from "./place";
import { type State, useStore } from "./store";

/** The fragment, without its "#", of the current place or of one that differs from it so. */
export function currentFragment(change: Partial<Place> = {}): string {
  const state = useStore.getState();
  return writeLink(state.run, { ...state, ...change });
}

/** It opens the run elsewhere only if the run has a URL. */
export function currentLink(): string {
  const fragment = currentFragment();
  return location.href.split("#")[0] + (fragment && `#${fragment}`);
}

/** What Back steps through. Settings and dragged markers only update the entry that they are in. */
function stepOf({ run, view, monitor, selection }: State): string {
  const { cutoff, timer, ...picked } = selection;
  return JSON.stringify([run?.source.id, view, monitor, picked]);
}

/** Safari refuses more than 100 history writes in 30 seconds. */
const RETRY_MS = 5000;
const REST_MS = 300;

let writtenStep = "";
let arriving = false;
let held = false;
let owed = false;

/** The next change of state is the address's own doing, and must not add to the history. */
export function expectArrival(): void {
  arriving = true;
}

export function writeAddress(): void {
  const state = useStore.getState();
  owed = held;
  // A link that is being followed or questioned stays in the address bar as it came.
  if (held || state.loading || state.linkWarnings.length > 0) return;
  const step = stepOf(state);
  const link = currentLink();
  const method = arriving || step === writtenStep || link === location.href ? "replaceState" : "pushState";
  try {
    history[method]({ source: state.run?.source.id }, "", link);
  } catch {
    setTimeout(writeAddress, RETRY_MS);
    return;
  }
  writtenStep = step;
  arriving = false;
}

/** Keeps the address a link to what is shown. While a pointer or key is held down, it waits for the release. */
export function mirrorInAddress(): void {
  const release = (): void => {
    held = false;
    if (owed) writeAddress();
  };
  const hold = (event: PointerEvent | KeyboardEvent): void => {
    held = "repeat" in event ? event.repeat : event.button === 0;
  };
  for (const type of ["pointerdown", "keydown"] as const) addEventListener(type, hold, true);
  for (const type of ["pointerup", "pointercancel", "keyup", "change"]) addEventListener(type, release, true);
  addEventListener("blur", release);
  // Assistive technology slides with neither, and a write for each frame would cost more than the frame.
  let rest: ReturnType<typeof setTimeout> | undefined;
  const slide = ({ target }: Event): void => {
    if ((held && rest === undefined) || (target as HTMLInputElement).type !== "range") return;
    held = true;
    clearTimeout(rest);
    rest = setTimeout(() => {
      rest = undefined;
      release();
    }, REST_MS);
  };
  addEventListener("input", slide, true);
  const watched = ["run", "view", "monitor", "selection", "settings", "linkWarnings"] as const;
  writtenStep = stepOf(useStore.getState());
  useStore.subscribe((state, before) => {
    if (watched.some((key) => state[key] !== before[key])) writeAddress();
  });
}
