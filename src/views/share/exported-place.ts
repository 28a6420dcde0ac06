import { PART_KINDS, type Place, type Selection } from "../../state/place";
import type { OpenRun, OpenStudy } from "../../state/source";
import type { Workspace } from "../../state/workspace";

/** What a selection holds besides names: numbers, and words of the product's own. */
const NAMELESS = [
  ...(["show", "kind", "order", "time", "speed", "layout", "by", "span"] as const),
  ...(["measure", "slices", "right", "cutoff", "timer"] as const),
];

/** The place as an export will know it. Onset edits become its own, and an anonymous one has other names. */
export async function exportedPlace({ state }: Workspace, noun: "run" | "study", place: Place): Promise<Place> {
  const { blind } = state;
  const { view, selection } = place;
  const settings = { ...place.settings, onsetEdits: [] };
  if (!blind) return { ...place, settings };
  const { task, stream, slice, episode, method, versus, benchmark } = selection;
  const asked = { blind, picked: { monitor: place.monitor, task, stream, slice, episode, method, versus, benchmark } };
  const [run, study] = [state.run as OpenRun, state.study as OpenStudy];
  const [exported, names] = await (noun === "run"
    ? Promise.all([run.ask("asExported", settings, asked), run.ask("names", settings, blind)])
    : Promise.all([study.ask("studyAsExported", settings, asked), study.ask("studyNames", settings, blind)]));
  // Tables and folds are known by their titles. One that has another title in the copy starts afresh there.
  const gone = [
    ...names.flatMap(({ name, shownAs }) => (name === shownAs ? [] : [name])),
    ...[state.run?.name ?? [], state.study?.plan.name ?? []].flat(),
  ];
  const stays = ([title]: [string, number]): boolean => view !== "data" && !gone.some((name) => title.includes(name));
  const kept: Selection = Object.fromEntries([
    ...NAMELESS.map((key) => [key, selection[key]]),
    ...PART_KINDS.map((kind) => [kind, Object.fromEntries(Object.entries(selection[kind] ?? {}).filter(stays))]),
  ]);
  const { monitor = "", ...picked } = exported.picked;
  // A run by itself is its only benchmark, and goes by another name.
  const only = noun === "run" && { benchmark: undefined, slice: undefined };
  return { view, monitor, selection: { ...kept, ...picked, ...only }, settings: exported.settings };
}
