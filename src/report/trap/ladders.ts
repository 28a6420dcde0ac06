import { createCache } from "../../metrics/cache";
import { cohortOf } from "../../metrics/cohort";
import { meanAuc, placementsOf, pooledAuc } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import type { Filters, RankingSettings, RankingWindow, Settings } from "../../metrics/settings";
import type { Run } from "../../run/run";
import { monitorRanking } from "../rankings";
import type { Interval, Ladder } from "../report-types";
import { mapInSlices } from "./map-in-slices";

export interface LadderRow extends Ladder {
  monitor: string;
  auc: number | null;
  interval: Interval | null;
}

export function ladders(run: Run, settings: RankingSettings, monitors: string[]): LadderRow[] {
  return monitors.map((monitor) => {
    const { ladder, ranking } = monitorRanking(run, settings, monitor);
    return { ...ladder, monitor, auc: ranking.auc, interval: ranking.interval };
  });
}

export interface WindowFigures {
  within: number | null;
  pooled: number | null;
}

const figures = createCache<WindowFigures>(16);

/** Each monitor's AUC under each window, within task and with tasks pooled. */
export async function windowTable(
  run: Run,
  settings: Filters & Pick<Settings, "weighting">,
  chosen: { monitors: string[]; windows: RankingWindow[] },
) {
  const [cohort, { weighting }, { monitors, windows }] = [cohortOf(run, settings), settings, chosen];
  const cells = monitors.flatMap((monitor) => windows.map((name) => ({ scorer: scorerOf(run, monitor), name })));
  const computed = await mapInSlices(cells, ({ scorer, name }) =>
    figures(scorer, cohort.key + name + weighting, () => ({
      within: cohort.ranked.length > 0 ? meanAuc(placementsOf(scorer, cohort, name), weighting) : null,
      pooled: pooledAuc(scorer, cohort, name),
    })),
  );
  return monitors.map((monitor) => ({ monitor, figures: computed.splice(0, windows.length) }));
}
