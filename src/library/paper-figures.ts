import { figureFiles, lettersSpelledOut } from "../figures/files";
import { type FigureWishes, figuresOf } from "../figures/selection";
import { Refusal } from "../formats/refusal";
import { buildReport } from "../report/report";
import { warnings } from "../report/tables";
import type { Run } from "../run/run";
import { headingOf } from "../study/heading";
import { warningLines } from "../study/notes";
import type { Study } from "../study/study";
import { type Changes, runSettingsWith, studySettingsWith } from "./settings";

/** A caption has no room for the `cautions`, but whoever publishes a figure must have read them. */
export async function paperFigures(found: Run | Study, changes: Changes, wishes: FigureWishes, inches: number) {
  const settings = "episodes" in found ? runSettingsWith(found, changes) : studySettingsWith(found, changes);
  const all = await figuresOf(found, settings, wishes);
  if (all.length === 0) {
    const message = "No method has a ranking, so there is nothing to draw.";
    throw new Refusal({ message, remedy: "See timertrap table." });
  }
  const warned =
    "episodes" in found ? warnings(buildReport(found, settings)) : warningLines(headingOf(found, settings));
  return { all, files: figureFiles(all, inches), cautions: [warned, lettersSpelledOut(all, inches) ?? []].flat() };
}
