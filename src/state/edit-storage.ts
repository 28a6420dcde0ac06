import { editKey } from "../onsets/edits";
import type { EpisodeKey, OnsetEdit } from "../run/episodes";

// An item per episode, so that two tabs on one run do not overwrite each other's edits.
const PREFIX = "timertrap.onset-edit.";

const itemOf = (fingerprint: string, key: EpisodeKey): string => `${PREFIX}${fingerprint}.${editKey(key)}`;

/** Those of one run, or of every run. Storage that is blocked holds none. */
export function storedEdits(fingerprint = ""): string[] {
  try {
    const items = Object.keys(localStorage).filter((item) => item.startsWith(PREFIX + fingerprint));
    return items.map((item) => localStorage.getItem(item) ?? "");
  } catch {
    return [];
  }
}

/** Null forgets the episode's edit. False if storage is full or blocked. */
export function storeEdit(fingerprint: string, key: EpisodeKey, edit: OnsetEdit | null): boolean {
  try {
    // Removed first, so that a failed write cannot leave an older edit to come back.
    localStorage.removeItem(itemOf(fingerprint, key));
    if (edit) localStorage.setItem(itemOf(fingerprint, key), JSON.stringify(edit));
    return true;
  } catch {
    return false;
  }
}
