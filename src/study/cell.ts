import { gather, mean, sampleVariance } from "../basics/arrays";
import { alarmPolicy } from "../metrics/alarm-policy";
import { createCache } from "../metrics/cache";
import { meanAuc, type PlacedTask, placementsOf, pooledAuc } from "../metrics/ranking";
import { scorerOf } from "../metrics/scorer";
import { episodesOf, sharedClusters } from "../metrics/shared-clusters";
import { thresholdSetOf } from "../metrics/threshold-set";
import { estimateMeanAuc, meanRateInterval } from "../metrics/uncertainty";
import { monitorAlarms } from "../report/alarms";
import { describeThreshold } from "../report/format";
import { overallRanking } from "../report/rankings";
import type { Interval, MonitorAlarms } from "../report/report-types";
import { usualFigures } from "../report/timing";
import { placedTogether, type Repeat, type Tested } from "./repeats";
import { FIGURES, type Figure, type Mean, type StudyCell, TIMES } from "./table-types";
import { shareUnit } from "./unlike-runs";

export const placementsIn = ({ run, source, cohort, settings }: Repeat): PlacedTask[] =>
  placementsOf(scorerOf(run, source.monitor), cohort, settings.window);

interface Alarms extends MonitorAlarms {
  detectionTime: number | null;
  /** By episode of the cohort; NaN for no alarm. */
  times: Float64Array;
  heldOut: Uint8Array;
}

const alarms = createCache<Alarms>(2);

/** Kept, since a table is made again whenever a run arrives, and no window moves an alarm. */
function alarmsUnder({ run, source: { monitor }, cohort, settings }: Repeat): Alarms {
  return alarms(scorerOf(run, monitor), JSON.stringify({ ...settings, window: null, weighting: null }), () => {
    const report = monitorAlarms(run, settings, monitor);
    const [policy, { heldOut }] = [alarmPolicy(run, settings, monitor), thresholdSetOf(run, settings)];
    const times = new Float64Array(run.episodes.count);
    for (const e of cohort.members) times[e] = policy.firstAlarm(e);
    const isTimed = report.alarms.rateReason === null;
    return {
      ...report,
      times,
      heldOut,
      detectionTime: isTimed ? usualFigures(policy, cohort, heldOut).detectionTime : null,
    };
  });
}

const ofRepeats = createCache<Alarms>(1);

export const alarmsIn = (repeat: Repeat): Alarms => ofRepeats(repeat, "", () => alarmsUnder(repeat));

const pooled = createCache<number | null>(2);

function figuresOf(repeat: Repeat): Record<Figure, number | null> {
  const { run, source, cohort, settings } = repeat;
  const { alarms, timing, lead, detectionTime } = alarmsIn(repeat);
  const scorer = scorerOf(run, source.monitor);
  const ifSet = (figure: number | null = null): number | null => (alarms.unset ? null : figure);
  return {
    auc: cohort.ranked.length > 0 ? meanAuc(placementsIn(repeat), settings.weighting) : null,
    pooled: pooled(scorer, cohort.key, () => pooledAuc(scorer, cohort, "whole")),
    // With no threshold nothing alarms, and a rate of 0 would pass for a result.
    falseAlarmRate: ifSet(alarms.falseAlarmRate),
    caughtRate: ifSet(alarms.caughtRate),
    first: ifSet(timing && timing.first / timing.failures),
    timerFirst: ifSet(timing && timing.timerFirst / timing.failures),
    medianAlarm: ifSet(timing?.medianAlarm),
    detectionTime: ifSet(detectionTime),
    forecastRate: ifSet(lead?.forecastRate),
    medianLead: ifSet(lead?.median),
  };
}

type Rate = "falseAlarmRate" | "caughtRate";

function rateIntervalOver(repeats: Repeat[], rate: Rate): Interval {
  const clustersOf = sharedClusters(repeats.map(({ cohort }) => cohort));
  const failed = Number(rate === "caughtRate");
  return meanRateInterval(
    repeats.map((repeat) => {
      const { alarms, times, heldOut } = alarmsIn(repeat);
      const { tasks, episodes } = repeat.cohort;
      const hit = (e: number): number =>
        episodes.failed[e] === failed && !heldOut[e] ? Number(!Number.isNaN(times[e])) : Number.NaN;
      return {
        rate: alarms[rate] as number,
        episodes: failed ? alarms.failures : alarms.successes,
        tasks: tasks.map((task) => ({
          name: task.name,
          clusters: clustersOf(task),
          hits: gather(episodesOf(task), hit),
        })),
      };
    }),
  );
}

function intervalOf(repeats: Repeat[], figure: Figure): Interval | null {
  if (figure === "falseAlarmRate" || figure === "caughtRate") return rateIntervalOver(repeats, figure);
  if (figure === "auc")
    return estimateMeanAuc(placedTogether(repeats, placementsIn), repeats[0].settings.weighting).interval;
  return figure === "forecastRate" && repeats.length === 1
    ? (alarmsIn(repeats[0]).lead?.forecastInterval ?? null)
    : null;
}

function whyNoInterval(repeats: Repeat[]): string | null {
  const repeat = repeats.find(({ cohort }) => cohort.ranked.length === 0) ?? repeats[0];
  if (!repeat) return "No run gives this cell.";
  const { reason } = overallRanking(repeat.run, repeat.settings, repeat.source.monitor);
  return repeats.length > 1 && repeat.cohort.ranked.length === 0 ? `In ${repeat.source.run}: ${reason}` : reason;
}

function ownThresholdOf(repeat: Repeat): string | null {
  const { alarms } = alarmsIn(repeat);
  return alarms.rule === "constant" || alarms.rule === "band" ? null : describeThreshold(alarms, repeat.settings);
}

const CHOSEN_HERE = "Its candidate was chosen on these episodes, so the figure flatters it and has no interval.";

/** `usedForChoosing` says that the repeats are of the episodes on which their candidates were chosen. */
export function cellOf({ repeats, missing }: Tested, usedForChoosing = false): StudyCell {
  const sources = repeats.map((repeat) => ({ ...repeat.source, figures: figuresOf(repeat) }));
  const inSample = repeats.some((repeat) => alarmsIn(repeat).alarms.inSample);
  const meanOf = (figure: Figure): Mean | null => {
    const values = sources.flatMap(({ figures }) => figures[figure] ?? []);
    if (values.length === 0 || values.length < sources.length) return null;
    if (TIMES.includes(figure) && !shareUnit(repeats.map(({ run }) => run))) return null;
    const variance = sampleVariance(values);
    const interval = usedForChoosing ? null : intervalOf(repeats, figure);
    return {
      mean: mean(values),
      sd: variance === null ? null : Math.sqrt(variance),
      interval,
      ...(inSample && figure === "falseAlarmRate" && { asSet: true }),
    };
  };
  const figures = Object.fromEntries(FIGURES.map((figure) => [figure, meanOf(figure)])) as StudyCell["figures"];
  const { auc } = figures;
  return {
    auc: auc?.mean ?? null,
    sd: auc?.sd ?? null,
    interval: auc?.interval ?? null,
    repeats: repeats.length,
    chosen: sources.flatMap(({ candidate }) => candidate ?? []),
    missing,
    reason: auc?.interval ? null : auc && usedForChoosing ? CHOSEN_HERE : whyNoInterval(repeats),
    standing: null,
    figures,
    inSample,
    ownThreshold: repeats.map(ownThresholdOf).find((text) => text !== null) ?? null,
    noThreshold:
      repeats.map((repeat) => alarmsIn(repeat).alarms).find((own) => own.tasksWithoutThreshold > 0)?.reason ?? null,
    sources,
  };
}
