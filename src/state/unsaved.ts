import { useEffect, useId } from "react";

/** Work that lives as long as the open run, and drafts that live as long as their view, each with its description. */
const ofRun = new Map<string, string>();
const ofView = new Map<string, string>();

function mayLose(work: string[]): boolean {
  return work.length === 0 || confirm(`Not saved yet: ${[...new Set(work)].join("; ")}. Go on and discard?`);
}

export function markUnsaved(key: string, what: string | null): void {
  if (what === null) ofRun.delete(key);
  else ofRun.set(key, what);
}

export function useUnsaved(what: string | null): void {
  const key = useId();
  useEffect(() => {
    if (what !== null) ofView.set(key, what);
    return () => void ofView.delete(key);
  }, [key, what]);
}

export const mayLeaveView = (): boolean => mayLose([...ofView.values()]);
export const mayLeaveRun = (): boolean => mayLose([...ofRun.values(), ...ofView.values()]);
export const forgetUnsaved = (): void => ofRun.clear();

export function guardUnload(): void {
  addEventListener("beforeunload", (event) => {
    if (ofRun.size + ofView.size > 0) event.preventDefault();
  });
}
