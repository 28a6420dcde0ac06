import { type Settings, withThreshold } from "../metrics/settings";
import type { Selection, View } from "./place";
import { useStore } from "./store";
import { mayLeaveView } from "./unsaved";

export function changeSettings(change: Partial<Settings>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...change } }));
}

/** Null hands the monitor back to the rule. */
export function setThreshold(monitor: string, value: number | null): void {
  useStore.setState(({ settings }) => ({ settings: withThreshold(settings, monitor, value) }));
}

export function selectMonitor(monitor: string): void {
  useStore.setState({ monitor });
}

export function go(view: View, selection: Selection = {}, monitor = useStore.getState().monitor): void {
  const leaving = view !== useStore.getState().view;
  if (leaving && !mayLeaveView()) return;
  useStore.setState({ view, selection, monitor, note: null, failure: null });
  // Whoever moves on has read the refusal. Only the Data view has more to say about it.
  if (leaving && view !== "data") useStore.setState({ refusal: null, refusedSource: null });
}

export function select(change: Selection): void {
  useStore.setState(({ selection }) => ({ selection: { ...selection, ...change } }));
}
