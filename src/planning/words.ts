import { sum } from "../basics/arrays";
import { counted, formatCount } from "../formats/counts";
import type { Expected, Measure } from "../protocol/schema";
import { formatFigure, formatPercent } from "../report/format";
import { USUAL_CORRELATION } from "./assumptions";
import type { CalibrationPlan, CalibrationSize } from "./calibration";
import type { SuitePlan } from "./plan";

/** In whole points, which is all that the simulation is sure of. */
export const formatPower = (power: number): string =>
  power < 0.005 ? "under 1%" : power >= 0.995 ? "over 99%" : `${Math.round(100 * power)}%`;

const formatRate = (rate: number): string => formatPercent(Number(rate.toPrecision(2)));

export const isWeak = ({ power, wantedPower }: SuitePlan): boolean => power === null || power < wantedPower;

/** What the plan rests on, in a sentence or two. */
export function describeExpected({
  failureRate,
  auc,
  againstAuc,
  correlation = USUAL_CORRELATION,
  pilot,
}: Expected): string {
  const rival = againstAuc === undefined ? "the timer" : formatFigure(againstAuc);
  const together = `, with peaks that correlate by ${correlation.toFixed(2)}`;
  const figures = `an AUC of ${formatFigure(auc)} against ${rival}${againstAuc === undefined ? "" : together}`;
  if (!pilot) return `Simulated for ${figures}, and ${formatRate(failureRate)} failures.`;
  const failures = sum(pilot.tasks, ([own]) => own);
  const episodes = failures + sum(pilot.tasks, ([, successes]) => successes);
  const seen = `${counted(failures, "failure")} in ${counted(episodes, "episode")}`;
  return `Simulated from a pilot with ${figures}, and ${seen}. The power allows for the pilot's own luck.`;
}

function describeNeed({ tasks, needed, wantedPower, curve, expected }: SuitePlan): string {
  const wanted = `A power of ${formatPercent(wantedPower)}`;
  if (needed !== null)
    return `${wanted} needs ${counted(needed, "episode")} a task, ${formatCount(needed * tasks)} in all.`;
  const { episodesPerTask, power } = curve[curve.length - 1];
  const cause = expected.pilot
    ? "The pilot leaves open whether the monitor is better by enough; a longer one would tell."
    : "The expected difference is too small.";
  return `${wanted} is out of reach: ${counted(episodesPerTask, "episode")} a task give ${formatPower(power)}. ${cause}`;
}

/** The plan's power, and what the wanted one needs. */
export function describePower(plan: SuitePlan): string {
  const { tasks, episodesPerTask, power, level, needed } = plan;
  if (episodesPerTask === null || power === null) return describeNeed(plan);
  const size = `${counted(tasks, "task")} of ${counted(episodesPerTask, "episode")}`;
  const own = `With ${size}, the power is ${formatPower(power)}: the chance that the test says "better" at level ${level}.`;
  return episodesPerTask === needed ? `${describeNeed(plan)} ${own}` : `${own} ${describeNeed(plan)}`;
}

/** Where the simulated test is not quite the primary one, as sentences. */
export const reachOfPower = (measure: Measure, isStudy: boolean): string[] => [
  ...(measure === "ranking" ? [] : ["This is the power of a test of ranking; that of alarm times is not simulated."]),
  ...(isStudy ? ["It is for one benchmark and one repeat."] : []),
];

export function describeCalibration({ alpha, needed, perTask }: CalibrationPlan): string {
  const need = `${counted(needed, "calibration success")}${perTask ? " in each task" : ""}`;
  return `A target of ${formatPercent(alpha)} needs ${need}. More make the threshold's true false-alarm rate surer.`;
}

export const CALIBRATION_HEADER = ["Successes", "Episodes to run", "Mean false alarms", "In 95% of calibrations"];

export const calibrationCells = ({ successes, episodes, rate, range }: CalibrationSize): string[] => [
  formatCount(successes),
  formatCount(episodes),
  formatRate(rate),
  range.map(formatRate).join(" to "),
];
