import type { Settings } from "../../metrics/settings";
import type { Run } from "../../run/run";
import type { PaperFigure } from "../figure";
import type { RunKinds, RunRequest } from "../request";
import { ALARMS, LEADS } from "./alarms";
import { EPISODE } from "./episode";
import { RANKING } from "./ranking";
import { figureOf, type Recipes, subjectOf } from "./recipe";

const RECIPES: Recipes<keyof RunKinds> = { ...RANKING, ...ALARMS, ...LEADS, ...EPISODE };

/** Empty where the run has nothing to draw. */
export async function describeOfRun(run: Run, settings: Settings, request: RunRequest): Promise<PaperFigure[]> {
  const subject = subjectOf(run, settings);
  const drawn = await RECIPES[request.kind](subject, request as never);
  return drawn.map((one) => figureOf(subject, one));
}
