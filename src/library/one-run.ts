import { counted } from "../formats/counts";
import type { SourceFile } from "../formats/source-file";
import { type LoadOptions, loadRun } from "../load/load";
import { RefusedRun, RefusedStudy } from "../run/refused";
import type { Run } from "../run/run";

/** Any answer to the question that a study raises as one run would pool its methods and seeds, so that is said first. */
export async function oneRunOf(files: SourceFile[], options: LoadOptions): Promise<Run> {
  try {
    return await loadRun(files, options);
  } catch (error) {
    if (!(error instanceof RefusedRun) || !error.refused.question) throw error;
    const { refused } = error;
    const loader = new (await import("../study/loader")).StudyLoader(files, options);
    const plan = await loader.insteadOf(refused);
    if (!plan) throw error;
    const message = `These files look like a study of ${counted(plan.runs.length, "run")}, not like one run.`;
    const remedy = "Name one of them, or ask for the study's table.";
    throw new RefusedStudy({ ...refused, problems: [{ message, remedy }, ...refused.problems] });
  }
}
