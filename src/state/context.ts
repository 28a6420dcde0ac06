import { createContext, useContext } from "react";
import { useStore as useZustand } from "zustand";
import type { PartKind } from "./place";
import type { OpenRun, OpenStudy } from "./source";
import type { Activity, State } from "./store";
import type { Workspace } from "./workspace";

export const WorkspaceContext = createContext<Workspace | null>(null);

export const useWorkspace = (): Workspace => useContext(WorkspaceContext) as Workspace;

export const useStore = <T>(selector: (state: State) => T): T => useZustand(useWorkspace().store, selector);

export const useActivity = <T>(selector: (activity: Activity) => T): T => useZustand(useWorkspace().activity, selector);

/** For components that are shown only with a run open. */
export const useRun = (): OpenRun => useStore((state) => state.run) as OpenRun;

export const useStudy = (): OpenStudy => useStore((state) => state.study) as OpenStudy;

/** The state of a table, pager or fold, which is kept in the address. `name` tells it from others in the view. */
export function usePart(kind: PartKind, name: string, initial: number): [number, (value: number) => void] {
  const workspace = useWorkspace();
  const value = useStore(({ selection }) => selection[kind]?.[name]);
  const change = (next: number): void => {
    const { [name]: _, ...others } = workspace.state.selection[kind] ?? {};
    workspace.select({ [kind]: next === initial ? others : { ...others, [name]: next } });
  };
  return [typeof value === "number" ? value : initial, change];
}
