import type { Renaming } from "../../export/anonymous/kinds";
import { shownAs } from "../../export/anonymous/run";
import type { PaperFigure } from "../../figures/figure";
import { describeOfRun } from "../../figures/of-run/describe";
import { type RunRequest, renamedRequest } from "../../figures/request";
import { figuresOf } from "../../figures/selection";
import type { Settings } from "../../metrics/settings";
import type { Run } from "../../run/run";

/** One chart as it goes into a paper, or with no request all. An anonymous one is described from the anonymous copy. */
export function figures(
  run: Run,
  settings: Settings,
  { blind, request }: { blind: Renaming | null; request?: RunRequest },
): Promise<PaperFigure[]> {
  const shown = shownAs(run, settings, blind);
  if (!request) return figuresOf(shown.run, shown.settings);
  return describeOfRun(shown.run, shown.settings, renamedRequest(request, shown.rename));
}
