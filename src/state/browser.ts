import { ELEMENT_IDS } from "../export/app";
import { Refusal } from "../formats/refusal";
import RunWorker from "../worker/entry?worker";
import { serving } from "../worker/page-services";
import type { Embedded } from "./address";
import type { Host, HostHistory, HostStorage } from "./store";

/** Safari refuses more than 100 history writes in 30 seconds. */
const RETRY_MS = 5000;
const REST_MS = 300;
const STORAGE_PREFIX = "timertrap.onset-edit.";

const isRange = ({ target }: Event): boolean => (target as HTMLInputElement).type === "range";

/** Calls back at the end of each gesture: a press of a pointer or a key, or a slide. Returns whether one is under way. */
function watchGestures(onEnd: () => void): () => boolean {
  let gesture: string | null = null;
  let rest: ReturnType<typeof setTimeout> | undefined;
  const end = (): void => {
    clearTimeout(rest);
    gesture = null;
    onEnd();
  };
  const begin = (event: Event): void => {
    clearTimeout(rest);
    if (!(event as PointerEvent).button) gesture = event.type;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, begin, true);
  for (const type of ["pointerup", "pointercancel", "keyup"]) addEventListener(type, end, true);
  addEventListener("blur", end);
  // A select's list swallows the release. A slider, though, reports a change for each repeat of a key.
  addEventListener("change", (event) => (gesture === "keydown" && isRange(event)) || end(), true);
  // Assistive technology slides with neither a pointer nor a key.
  const slide = (event: Event): void => {
    if (!isRange(event) || (gesture && gesture !== "input")) return;
    begin(event);
    rest = setTimeout(end, REST_MS);
  };
  addEventListener("input", slide, true);
  return () => gesture !== null;
}

/** The window's history. All the writes of one gesture make one entry. */
function windowHistory(): HostHistory {
  let owed: { fragment: string; push: boolean } | null = null;
  const base = (): string => location.href.split("#")[0];
  const flush = (): void => {
    if (!owed || inGesture()) return;
    const { href } = new URL(owed.fragment && `#${owed.fragment}`, base());
    try {
      history[owed.push && href !== location.href ? "pushState" : "replaceState"]("visited", "", href);
      owed = null;
    } catch {
      setTimeout(flush, RETRY_MS);
    }
  };
  const inGesture = watchGestures(flush);
  return {
    base,
    read: () => location.hash.slice(1),
    write(fragment, how) {
      owed = { fragment, push: how === "push" || Boolean(owed?.push) };
      queueMicrotask(flush);
    },
    listen(onMove) {
      const listener = (): void => {
        owed = null;
        onMove(history.state !== null);
      };
      addEventListener("popstate", listener);
      return () => removeEventListener("popstate", listener);
    },
  };
}

/** Merely naming `localStorage` throws where it is blocked. */
const browserStorage: HostStorage = {
  read() {
    try {
      return Object.entries(localStorage)
        .filter(([key]) => key.startsWith(STORAGE_PREFIX))
        .map(([key, text]) => ({ name: key.slice(STORAGE_PREFIX.length), text }));
    } catch {
      return [];
    }
  },
  write(name, text) {
    try {
      if (text === null) localStorage.removeItem(STORAGE_PREFIX + name);
      else localStorage.setItem(STORAGE_PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  },
};

/** For the workspace that has the window to itself. */
export const browserHost = (): Host => ({
  history: windowHistory(),
  storage: browserStorage,
  confirm: (question) => confirm(question),
  startWorker: () =>
    serving(new RunWorker(), async (bytes) => (await import("../export/anonymous/video")).picturesOnly(bytes)),
});

function decode(base64: string): Uint8Array<ArrayBuffer> {
  try {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  } catch {
    throw new Refusal({
      message: "The run inside this file is damaged or cut off.",
      remedy: "Ask for the file again.",
    });
  }
}

/** A one-file export holds its run as a zip in base64. */
export function embeddedRun(): Embedded | undefined {
  const block = document.getElementById(ELEMENT_IDS.run);
  if (!block) return undefined;
  const files = () => [{ path: "run.zip", blob: new Blob([decode(block.textContent ?? "")]) }];
  return { files, fragment: block.dataset.link ?? "" };
}
