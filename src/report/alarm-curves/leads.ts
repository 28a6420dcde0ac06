import { countBelow, distinct, gather, thin } from "../../basics/arrays";
import { alarmPolicy } from "../../metrics/alarm-policy";
import { cohortOf } from "../../metrics/cohort";
import { leadOf, leadsOf, onsetsOf, warningOf, withOnset } from "../../metrics/lead";
import type { LeadSettings } from "../../metrics/settings";
import { keyOf } from "../../run/episodes";
import { type Run, TIMER } from "../../run/run";

/** From the longest lead down: the share of the failures warned at least that far ahead. */
function warningCurve(leads: Float64Array): { x: number[]; y: number[] } {
  const sorted = leads.toSorted();
  const x = thin(distinct(leads).filter(Number.isFinite), 300).reverse();
  return { x, y: x.map((lead) => (sorted.length - countBelow(sorted, lead)) / sorted.length) };
}

/** Null with no onset. A failure's lead lies between its onset and its latest lead, that of an alarm at its very end. */
export function leadCurves(run: Run, settings: LeadSettings, chosen: string) {
  const { end } = run.episodes;
  const onsets = onsetsOf(run, settings);
  const failures = withOnset(cohortOf(run, settings), onsets);
  if (failures.length === 0) return null;
  const curves = [...new Set([chosen, TIMER])].map((monitor) => {
    const leads = leadsOf(alarmPolicy(run, settings, monitor), onsets, failures);
    return { monitor, leads, ...warningCurve(leads) };
  });
  return {
    latestLeads: gather(failures, (e) => onsets.time[e] - end[e]),
    onsets: gather(failures, (e) => onsets.time[e]),
    curves,
  };
}

export function failureLeads(run: Run, settings: LeadSettings, monitor: string) {
  const onsets = onsetsOf(run, settings);
  const policy = alarmPolicy(run, settings, monitor);
  return Array.from(withOnset(cohortOf(run, settings), onsets), (e) => {
    const [onset, alarm] = [onsets.time[e], policy.firstAlarm(e)];
    const lead = leadOf(onset, alarm);
    const { kind, origin } = onsets;
    return {
      key: keyOf(run.episodes, e),
      onset,
      alarm,
      lead,
      warning: warningOf(lead),
      kind: kind[e],
      origin: origin[e],
    };
  });
}
