import { countUpTo, median } from "../basics/arrays";
import type { AlarmPolicy } from "../metrics/alarm-policy";
import { type Clusters, clustersOf } from "../metrics/clusters";
import type { Cohort } from "../metrics/cohort";
import { leadsOf, withOnset } from "../metrics/lead";
import { medianIntervalRank, wilson } from "../metrics/statistics";
import { sizeOfRate } from "../metrics/uncertainty";
import { ONSET_KINDS, type Onsets } from "../onsets/onsets";
import type { LeadFigures, LeadReport } from "./report-types";

const finite = (lead: number): number | null => (Number.isFinite(lead) ? lead : null);

function reasonFor(middle: number | null, interval: LeadFigures["medianInterval"]): string | null {
  if (middle === null) return "At least half of these failures were missed, so there is no median lead.";
  if (interval === null) return "An interval for the median needs six onsets, each from a different start.";
  return interval[0] === null ? "The interval's lower end falls on a missed failure." : null;
}

/** The sign test's rank among as many independent leads as these are worth, as a rank among all of them. */
function rankOfInterval(leads: Float64Array, middle: number, clusters: Clusters, above: number): number {
  const size = Math.floor(sizeOfRate(clusters, above / leads.length, (i) => leads[i] > middle));
  const k = medianIntervalRank(size);
  return k > 0 ? Math.floor(((k - 1) * leads.length) / size) + 1 : 0;
}

/** There must be a lead. */
export function leadFigures(leads: Float64Array, clusters: Clusters): LeadFigures {
  const sorted = leads.toSorted();
  const onsets = sorted.length;
  const [missed, unwarned] = [countUpTo(sorted, -Infinity), countUpTo(sorted, 0)];
  const counts = { forecast: onsets - unwarned, late: unwarned - missed, missed };
  const centre = median(sorted);
  const k = rankOfInterval(leads, centre, clusters, onsets - countUpTo(sorted, centre));
  const middle = finite(centre);
  const forecastRate = counts.forecast / onsets;
  const medianInterval: LeadFigures["medianInterval"] =
    k > 0 ? [finite(sorted[k - 1]), finite(sorted[onsets - k])] : null;
  return {
    onsets,
    ...counts,
    forecastRate,
    forecastInterval: wilson(
      forecastRate,
      sizeOfRate(clusters, forecastRate, (i) => leads[i] > 0),
    ),
    median: middle,
    medianInterval,
    reason: reasonFor(middle, medianInterval),
  };
}

export function leadReport(policy: AlarmPolicy, cohort: Cohort, onsets: Onsets): LeadReport | null {
  const failures = withOnset(cohort, onsets);
  if (failures.length === 0) return null;
  const figuresOf = (own: Int32Array): LeadFigures =>
    leadFigures(leadsOf(policy, onsets, own), clustersOf(cohort.episodes, own));
  const figures = figuresOf(failures);
  const kinds = new Set(Array.from(failures, (e) => onsets.kind[e]));
  const byKind: LeadReport["byKind"] = {};
  for (const kind of [...ONSET_KINDS, null].filter((kind) => kinds.has(kind))) {
    byKind[kind ?? "unclassified"] =
      kinds.size === 1 ? figures : figuresOf(failures.filter((e) => onsets.kind[e] === kind));
  }
  const origins = { stated: 0, sensors: 0, video: 0, edited: 0 };
  for (const e of failures) origins[onsets.origin[e] ?? "stated"]++;
  return { ...figures, byKind, origins };
}
