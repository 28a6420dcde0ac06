import type { RankingSettings } from "../../metrics/settings";
import { expectedFromPilot } from "../../planning/pilot";
import type { Expected } from "../../protocol/schema";
import { exclusionsTable, type ListedExclusion } from "../../run/exclusions";
import type { Run } from "../../run/run";

/** The whole run is the pilot, whatever the view's filters, under the settings of the protocol that is being written. */
export function pilotOf(
  run: Run,
  _: object,
  {
    monitor,
    against,
    ...ranking
  }: { monitor: string; against: string } & Pick<RankingSettings, "window" | "weighting">,
): Expected {
  return expectedFromPilot(run, { ...ranking, tasks: [], streams: [] }, { monitor, against });
}

export const exclusionsText = (_: Run, __: object, exclusions: ListedExclusion[]): string =>
  exclusionsTable(exclusions);
