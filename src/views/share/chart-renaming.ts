import type { Renaming } from "../../export/anonymous/kinds";
import type { State } from "../../state/store";

/** A chart of one of a study's runs is made from that run alone, and must still call things what the study's table does. */
export async function chartRenaming({ blind, study, run, settings }: State): Promise<Renaming | null> {
  if (!blind || !study || !run) return blind;
  const names = await study.ask("studyNames", settings, blind);
  return [...blind, ...names.map(({ kind, name, shownAs }) => ({ kind, name, to: shownAs }))];
}
