import { countUpTo, median } from "../basics/arrays";
import type { AlarmPolicy } from "../metrics/alarm-policy";
import type { Cohort } from "../metrics/cohort";
import { leadsOf, withOnset } from "../metrics/lead";
import { medianIntervalRank, wilson } from "../metrics/statistics";
import { ONSET_KINDS, type Onsets } from "../onsets/onsets";
import type { LeadFigures, LeadReport } from "./report-types";

const finite = (lead: number): number | null => (Number.isFinite(lead) ? lead : null);

function reasonFor(middle: number | null, interval: LeadFigures["medianInterval"]): string | null {
  if (middle === null) return "At least half of these failures were missed, so there is no median lead.";
  if (interval === null) return "An interval for the median needs six onsets.";
  return interval[0] === null ? "The interval's lower end falls on a missed failure." : null;
}

/** There must be a lead. */
export function leadFigures(leads: Float64Array): LeadFigures {
  const sorted = leads.toSorted();
  const onsets = sorted.length;
  const [missed, unwarned] = [countUpTo(sorted, -Infinity), countUpTo(sorted, 0)];
  const counts = { forecast: onsets - unwarned, late: unwarned - missed, missed };
  const k = medianIntervalRank(onsets);
  const middle = finite(median(sorted));
  const medianInterval: LeadFigures["medianInterval"] =
    k > 0 ? [finite(sorted[k - 1]), finite(sorted[onsets - k])] : null;
  return {
    onsets,
    ...counts,
    forecastRate: counts.forecast / onsets,
    forecastInterval: wilson(counts.forecast / onsets, onsets),
    median: middle,
    medianInterval,
    reason: reasonFor(middle, medianInterval),
  };
}

export function leadReport(policy: AlarmPolicy, cohort: Cohort, onsets: Onsets): LeadReport | null {
  const failures = withOnset(cohort, onsets);
  if (failures.length === 0) return null;
  const leads = leadsOf(policy, onsets, failures);
  const figures = leadFigures(leads);
  const kinds = new Set(Array.from(failures, (e) => onsets.kind[e]));
  const byKind: LeadReport["byKind"] = {};
  for (const kind of [...ONSET_KINDS, null].filter((kind) => kinds.has(kind))) {
    byKind[kind ?? "unclassified"] =
      kinds.size === 1 ? figures : leadFigures(leads.filter((_, i) => onsets.kind[failures[i]] === kind));
  }
  const origins = { stated: 0, sensors: 0, edited: 0 };
  for (const e of failures) origins[onsets.origin[e] ?? "stated"]++;
  return { ...figures, byKind, origins };
}
