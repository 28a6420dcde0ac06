import { countUpTo } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import type { OnsetLimits } from "../../onsets/limits";
import type { SensorEvent } from "../../onsets/onsets";
import type { Onset } from "../../onsets/review";
import type { Hold } from "../../onsets/rules";
import type { Sensed, Trace } from "../../onsets/traces";
import { kindLabel } from "../../report/episode-filters";
import type { EpisodeTrace, SuccessSpread } from "../../report/episode-trace";
import { describeOnset, formatExact, formatTime, withUnit } from "../../report/format";
import { type Chart, type Domain, type LegendItem, type Marker, marked, type Series } from "../chart";
import { FAILURE, type Style, SUCCESS } from "../colors";
import { landmark } from "../kinds";
import { domainOf, extentOf } from "../layout";
import { scoreAxis } from "../scales";

/** What all of an episode's charts share, so that they can be read one under the other. */
export interface TimeAxis {
  domain: Domain;
  unit: string | undefined;
}

const axisOf = ({ domain, unit }: TimeAxis): Chart["x"] => ({ label: withUnit("Time", unit), domain });

/** From the start of an episode to its `end`, or to an onset that was stated beyond that. */
export const timeDomain = ({ time, onset }: EpisodeTrace, end: number): Domain => [
  Math.min(0, time[0] ?? 0),
  Math.max(end, onset.latest || 0),
];

export function onsetMarkers(onset: Onset | undefined): Marker[] {
  if (!onset) return [];
  const { time, latest, kind } = onset;
  const rule: Marker = {
    kind: "upright",
    at: time,
    label: kind ? `onset: ${kindLabel(kind)}` : "onset",
    color: FAILURE.color,
  };
  return latest > time ? [{ kind: "span", from: time, to: latest, color: FAILURE.color }, rule] : [rule];
}

/** Up to the end of the episode, which the successes may outlast. */
function spreadSeries(spread: SuccessSpread, end: number): Series {
  const { time, median, used, successes } = spread;
  const [x, y, low, high] = [time, median, spread.low, spread.high].map((values) =>
    values.slice(0, countUpTo(time, end)),
  );
  const whose = `${used < successes ? `${used} of ` : ""}${counted(successes, "success")}`;
  return {
    name: `${whose} while running: median, middle 80%`,
    color: SUCCESS.color,
    thin: true,
    x,
    y,
    low,
    high,
  };
}

/** What happened, in a sentence. */
function tell({ alarm, onset }: EpisodeTrace, failed: boolean, unit: string | null): string {
  const at = (time: number): string => formatTime(time, unit);
  const silent = Number.isNaN(alarm);
  if (!failed) return silent ? "A success with no alarm." : `A false alarm, at ${at(alarm)}.`;
  if (Number.isNaN(onset.time)) {
    return `${silent ? "No alarm" : `Caught at ${at(alarm)}`}. With no onset on record, it has no lead time.`;
  }
  const began = `the onset at ${describeOnset(onset, unit ?? undefined)}`;
  if (silent) return `Missed: no alarm came, before or after ${began}.`;
  if (alarm < onset.time) return `Forecast: the alarm came ${at(onset.time - alarm)} before ${began}.`;
  return `Late: the alarm came ${alarm === onset.time ? "only with" : `${at(alarm - onset.time)} after`} ${began}.`;
}

/** `which` names the episode: "episode 3, task a". */
export function scoreChart(
  { which, failed }: { which: string; failed: boolean },
  trace: EpisodeTrace,
  monitor: Style & { name: string },
  spread: SuccessSpread | undefined,
  axis: TimeAxis,
): Chart {
  const { time, score, threshold, cutoff, alarm, onset } = trace;
  const constant = typeof threshold === "number" ? threshold : null;
  const series: Series[] = [{ ...monitor, x: time, y: score }];
  if (typeof threshold !== "number") {
    series.push({ name: "threshold", color: "var(--ink)", thin: true, draw: "steps", x: time, y: threshold });
  }
  if (spread && spread.used > 0) series.push(spreadSeries(spread, axis.domain[1]));
  const bands = series.flatMap(({ low, high }) => (low && high ? [low, high] : []));
  const domain = domainOf(
    { reach: [constant] },
    series.map(({ y }) => y),
    bands,
  );
  const highest = extentOf([spread?.high.map(Math.abs) ?? [], spread?.low.map(Math.abs) ?? []])[1];
  const unscored = score.every(Number.isNaN) ? "The monitor has no score in this episode. " : "";
  return {
    title: `Score of ${which}`,
    caption: unscored + tell(trace, failed, axis.unit ?? null),
    x: axisOf(axis),
    y: scoreAxis("Score", domain, [highest]),
    height: 240,
    series,
    markers: [
      { kind: "level", at: constant, label: `threshold ${formatExact(constant)}` },
      landmark("cutoff", cutoff < Infinity ? cutoff : null),
      ...onsetMarkers({ ...onset, kind: null }),
      { kind: "upright", at: alarm, label: "first alarm", color: "var(--warning)" },
    ],
  };
}

/** For setting an onset in a run with no sensor logs. */
export function timelineChart(onset: Onset, axis: TimeAxis, caption?: string): Chart {
  return {
    title: "The episode, from start to end",
    caption,
    x: axisOf(axis),
    y: [],
    height: 56,
    series: [],
    markers: onsetMarkers(onset),
    table: {
      columns: [withUnit("Onset", axis.unit), withUnit("End", axis.unit)],
      rows: [[onset.time, axis.domain[1]]],
    },
  };
}

const UNSEEN: LegendItem = { label: "Unseen", color: "var(--line)", shape: "square" };

/** The two edges of the corridor that each held object must stay in. */
function corridor(holds: Hold[], slipDistance: number): Pick<Series, "x" | "y"> {
  const edges = holds.flatMap(({ from, to, reach }) =>
    reach === null ? [] : [reach + slipDistance, Math.max(0, reach - slipDistance)].map((y) => ({ from, to, y })),
  );
  return { x: edges.flatMap(({ from, to }) => [from, to, to]), y: edges.flatMap(({ y }) => [y, y, Number.NaN]) };
}

/** Without the onset, which moves while the rest stands still. */
export function sensorCharts({ traces, findings, failed }: Sensed, limits: OnsetLimits, axis: TimeAxis): Chart[] {
  const limitOf = (limit: SensorEvent["limit"], name: string) => {
    const decides = failed && findings?.decisive?.limit === limit;
    const label = `${name} ${limits[limit]} m${decides ? ", which decided" : ""}`;
    return {
      kind: "level",
      at: limits[limit],
      label,
      color: decides ? FAILURE.color : "var(--warning)",
      dashed: true,
    } as const;
  };
  const chartOf = (
    title: string,
    { x, y, unseen }: Trace,
    beside: Series[],
    limit?: ReturnType<typeof limitOf>,
  ): Chart => ({
    title,
    x: axisOf(axis),
    // From zero and past the limit, or the noise of an object at rest would fill the chart.
    y: { label: "Metres", reach: [0, limit?.at ?? 0] },
    height: 120,
    series: [{ name: "Reading", color: "var(--ink)", thin: true, x, y }, ...beside],
    markers: [...unseen.map(([from, to]): Marker => ({ kind: "span", from, to })), ...(limit ? [limit] : [])],
    legend: unseen.length > 0 ? [UNSEEN] : [],
  });
  const { label, color } = limitOf("slipDistance", "Slip distance ±");
  const held: Series = { name: label, color, dashed: true, ...corridor(findings?.holds ?? [], limits.slipDistance) };
  const [, open] = extentOf([[0], traces.width.y], domainOf({ reach: [0] }, [traces.width.y]));
  const command: Series = {
    name: "Command: open or shut",
    color: "var(--accent)",
    thin: true,
    draw: "steps",
    x: traces.command.x,
    y: traces.command.y.map((closing) => (closing ? 0 : open)),
  };
  return [
    chartOf("Object to hand", traces.toHand, held.x.length > 0 ? [held] : []),
    chartOf("Object to goal", traces.toGoal, [], limitOf("goalRadius", "Goal radius")),
    chartOf("Finger width", traces.width, [command], limitOf("emptyWidth", "Empty width")),
  ];
}

/** A sensor's chart with the onset. A chart is saved alone, so it names its episode. */
export const withOnset = (chart: Chart, which: string, onset: Onset | undefined): Chart =>
  marked({ ...chart, title: `${chart.title}, ${which}` }, ...onsetMarkers(onset));
