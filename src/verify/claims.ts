import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { monitorAlarms } from "../report/alarms";
import { monitorRanking } from "../report/rankings";
import { buildOverview } from "../report/summary";
import type { Claim } from "../run/manifest";
import { type Run, TIMER } from "../run/run";

export interface Check {
  recomputed: number | null;
  /** The recomputed value to the claim's digits, and two more where the two differ. */
  shown: string | null;
  reproduces: boolean;
  /** Why nothing could be recomputed. */
  reason: string | null;
}

export type CheckedClaim = Claim & Check;

export type Recomputed = [value: number | null, reason: string | null];

/** `toFixed` takes no more, and a double holds fewer. */
const MOST_DECIMALS = 20;
const decimalsOf = (printed: string): number => Math.min(printed.split(".")[1]?.length ?? 0, MOST_DECIMALS);

/** Whether the value rounds to what was printed. At exactly half a digit, either rounding is accepted. */
export function roundsTo(value: number, printed: string): boolean {
  const representationError = 4 * Number.EPSILON * Math.abs(value);
  return Math.abs(value - Number(printed)) <= 0.5 * 10 ** -decimalsOf(printed) + representationError;
}

function recompute(run: Run, settings: Settings, { monitor, metric, task }: Claim): Recomputed {
  if (monitor !== TIMER && !run.monitors.some(({ name }) => name === monitor)) {
    return [null, `The run has no monitor ${quote(monitor)}.`];
  }
  const { tasks, onsets } = buildOverview(run, settings);
  if (task !== undefined && !Object.hasOwn(tasks, task)) return [null, `The run has no test task ${quote(task)}.`];
  if (metric === "auc") {
    const { ranking } = monitorRanking(run, settings, monitor);
    return task === undefined ? [ranking.auc, ranking.reason] : [ranking.tasks[task], tasks[task].reason];
  }
  // A filter keeps the whole run's threshold.
  const { alarms, lead } = monitorAlarms(run, { ...settings, tasks: task === undefined ? [] : [task] }, monitor);
  if (metric !== "medianLead") return [alarms[metric], alarms.rateReason];
  return lead ? [lead.median, lead.reason] : [null, onsets.reason ?? "No failure of this task has an onset."];
}

export function checked<Own extends { value: string }>(claim: Own, [recomputed, reason]: Recomputed): Own & Check {
  if (recomputed === null) return { ...claim, recomputed, shown: null, reproduces: false, reason };
  const reproduces = roundsTo(recomputed, claim.value);
  const shown = recomputed.toFixed(decimalsOf(claim.value) + (reproduces ? 0 : 2));
  return { ...claim, recomputed, shown, reproduces, reason: null };
}

export const checkClaims = (run: Run, locked: Settings): CheckedClaim[] =>
  (run.savedManifest.claims ?? []).map((claim) => checked(claim, recompute(run, locked, claim)));
