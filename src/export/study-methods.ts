import { counted } from "../formats/counts";
import { describeWindow, formatPercent, inProse, listAll } from "../report/format";
import { describeSettings } from "../report/provenance";
import { comparisonRemarks, describeDifference } from "../study/comparison-grid";
import type { MethodComparison } from "../study/comparison-types";
import { readingNotes, warningLines } from "../study/notes";
import type { StudyHeading, StudyTable, TableView } from "../study/table-types";
import { registration, WEIGHTED } from "./methods";

const OVER_REPEATS =
  "A cell is the mean over its repeats, each ranked under its own cutoffs. Its 95% interval is a Wilson interval on an " +
  "effective sample size, from DeLong's placement variance, in which a rollout that repeats share counts once, and from " +
  "the variance between repeats. Differences are paired where the episodes are the same, tested with Student's t at " +
  "Satterthwaite's degrees of freedom, and averaged over benchmarks with equal weights.";

function paragraph(heading: StudyHeading, methods: string[], own: string[]): string {
  const { name, origin, benchmarkNames, runs, settings, primaryTest } = heading;
  const ranking =
    "Ranking is the share of pairs of a failure and a success of one task in which the failure has the higher peak " +
    `score (AUC), with episodes compared ${describeWindow(settings.window, null)}, and tasks ${WEIGHTED[settings.weighting]}.`;
  return [
    `We evaluated ${listAll(methods.map(inProse))} on ${listAll(benchmarkNames)}, in the ${counted(runs.open, "run")} of the ${origin} study “${name}”.`,
    ranking,
    OVER_REPEATS,
    `Unless a monitor has a threshold of its own, each repeat's is set on successes for a false-alarm rate of ${formatPercent(settings.alpha)}.`,
    ...own,
    `Figures were computed with timertrap (${describeSettings(settings, false)}).`,
    ...registration(heading, "study"),
    ...(primaryTest ? [primaryTest] : []),
    ...warningLines(heading),
  ].join(" ");
}

/** For a paper: what was counted, under which settings, and whether they were fixed first. */
export function studyMethods(table: StudyTable, view: TableView): string {
  const notes = readingNotes(table, view).filter((note) => !/^(?:Within each task|Intervals are)/.test(note));
  return paragraph(table, table.methodNames, notes);
}

export function comparisonMethods(comparison: MethodComparison): string {
  const { first, second } = comparison;
  return paragraph(comparison, [first, second], [describeDifference(comparison), ...comparisonRemarks(comparison)]);
}
