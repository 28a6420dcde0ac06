import { create } from "zustand";
import { counted } from "../formats/counts";
import { editKey, latestEdits } from "../onsets/edits";
import { type EpisodeKey, ONSET_EDITS_FILE, type OnsetEdit } from "../run/episodes";
import { changeSettings } from "./actions";
import { ask } from "./ask";
import { storedEdits, storeEdit } from "./edit-storage";
import { type Source, useStore } from "./store";
import { markUnsaved } from "./unsaved";

interface Keeping {
  /** The edits as they were last downloaded. */
  downloaded: OnsetEdit[] | null;
  /** The id of the run for which storage last failed. */
  unstored: Source["id"] | null;
}

export const useKeeping = create<Keeping>(() => ({ downloaded: null, unstored: null }));

const UNSAVED = "onset-edits";

function putInForce(onsetEdits: OnsetEdit[]): void {
  changeSettings({ onsetEdits });
  markUnsaved(UNSAVED, onsetEdits.length > 0 ? `the review of ${counted(onsetEdits.length, "onset")}` : null);
}

async function store(changes: [EpisodeKey, OnsetEdit | null][]): Promise<void> {
  const source = useStore.getState().run?.source.id;
  const fingerprint = await ask("runFingerprint");
  const kept = changes.map(([key, edit]) => storeEdit(fingerprint, key, edit)).every(Boolean);
  if (!kept) useKeeping.setState({ unstored: source });
}

/** Null takes the episode's unsaved edit back. */
export function setEdit(key: EpisodeKey, edit: OnsetEdit | null): Promise<void> {
  const others = useStore.getState().settings.onsetEdits.filter((other) => editKey(other) !== editKey(key));
  putInForce(edit ? [...others, edit] : others);
  return store([[key, edit]]);
}

export function forgetEdits(edits: OnsetEdit[]): Promise<void> {
  return store(edits.map((edit) => [edit, null]));
}

export function discardEdits(): Promise<void> {
  const { onsetEdits } = useStore.getState().settings;
  putInForce([]);
  return forgetEdits(onsetEdits);
}

export function adoptEdits(edits: OnsetEdit[]): void {
  putInForce([...latestEdits([...useStore.getState().settings.onsetEdits, ...edits]).values()]);
}

export function markDownloaded(edits: OnsetEdit[]): void {
  useKeeping.setState({ downloaded: edits });
  if (edits === useStore.getState().settings.onsetEdits) markUnsaved(UNSAVED, null);
}

/** The edits that this browser keeps for the open run and that are not in force. Those saved by now are let go. */
export async function pendingEdits(): Promise<OnsetEdit[]> {
  if (storedEdits().length === 0) return [];
  const { run } = useStore.getState();
  const { saved, pending } = await ask("sortStoredEdits", storedEdits(await ask("runFingerprint")));
  if (useStore.getState().run !== run) return [];
  await forgetEdits(saved);
  return pending;
}

/** For a run that was opened by hand. A link shows its own edits only, or it would not restore its view. */
export async function restoreEdits(): Promise<void> {
  const pending = await pendingEdits();
  if (pending.length === 0) return;
  adoptEdits(pending);
  const note = `This browser kept your review of ${counted(pending.length, "onset")}, and it is in force again. Save it as ${ONSET_EDITS_FILE}, or discard it, under Review.`;
  useStore.setState({ note });
}
