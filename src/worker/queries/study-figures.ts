import type { Renaming } from "../../export/anonymous/kinds";
import { studyShownAs } from "../../export/anonymous/study";
import type { PaperFigure } from "../../figures/figure";
import { describeOfStudy } from "../../figures/of-study";
import { renamedRequest, type StudyRequest } from "../../figures/request";
import { figuresOf } from "../../figures/selection";
import type { Settings } from "../../metrics/settings";
import type { Study } from "../../study/study";

/** As `figures` is for a run. */
export async function studyFigures(
  study: Study,
  settings: Settings,
  { blind, request }: { blind: Renaming | null; request?: StudyRequest },
): Promise<PaperFigure[]> {
  const shown = studyShownAs(study, settings, blind);
  if (!request) return figuresOf(shown.study, shown.settings);
  return describeOfStudy(shown.study, shown.settings, renamedRequest(request, shown.rename));
}
