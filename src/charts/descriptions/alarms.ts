import { clamp } from "../../basics/clamp";
import type { Settings } from "../../metrics/settings";
import type { Grouping, runningRates } from "../../report/alarm-curves/groups";
import type { AchievedRates } from "../../report/alarm-curves/targets";
import type { thresholdCurves } from "../../report/alarm-curves/thresholds";
import { formatExact, inProse, targetOf, withUnit } from "../../report/format";
import type { AlarmsReport } from "../../report/report-types";
import { TIMER } from "../../run/run";
import { type Chart, type Marker, marked, type Series } from "../chart";
import { FAILURE, SUCCESS } from "../colors";
import { SHARES } from "../kinds";
import { domainOf } from "../layout";
import { scoreAxis } from "../scales";

/** More lines than these make a blur. The chart's table has them all. */
const MOST_LINES = 60;

/** The threshold in force, if it is one constant, and its two rates. */
export interface InForce {
  threshold: number | null;
  caught: number | null;
  falseAlarm: number | null;
}

export const inForceOf = ({ constant, caughtRate, falseAlarmRate }: AlarmsReport): InForce => ({
  threshold: constant === null ? null : Number(constant),
  caught: caughtRate,
  falseAlarm: falseAlarmRate,
});

export function ratesChart(
  monitor: string,
  curves: ReturnType<typeof thresholdCurves>,
  timeUnit: string | null | undefined,
): Chart {
  const unit = monitor === TIMER ? timeUnit : null;
  const { thresholds, caughtRates, falseAlarmRates } = curves;
  // The first threshold is no peak, but a number beyond them all. The timer's is 0.
  const [start, ...peaks] = thresholds;
  // The choice lies among the successes' peaks, which failures may pass a hundredfold.
  const contested = peaks.filter((_, i) => falseAlarmRates[i] > 0);
  const domain = domainOf({ reach: [start === 0 ? 0 : null] }, [contested.length > 1 ? contested : peaks], [peaks]);
  const ofSuccesses = peaks.filter((_, i) => falseAlarmRates[i + 1] < falseAlarmRates[i]);
  const x = [clamp(start, domain), ...peaks];
  return {
    title: monitor === TIMER ? "The timer's alarm rates" : "Alarm rates against the threshold",
    x: scoreAxis(withUnit(`Threshold of ${inProse(monitor)}`, unit), domain, ofSuccesses),
    y: { label: "Share of episodes", domain: SHARES },
    series: [
      { name: "Failures caught", ...FAILURE, draw: "steps", x, y: caughtRates },
      { name: "Successes falsely alarmed", ...SUCCESS, draw: "steps", x, y: falseAlarmRates },
    ],
    table: {
      columns: [withUnit("Threshold", unit), "Caught rate", "False-alarm rate"],
      rows: thresholds.map((threshold, i) => [formatExact(threshold), caughtRates[i], falseAlarmRates[i]]),
    },
  };
}

export const thresholdMarkers = ({ threshold, caught, falseAlarm }: InForce): Marker[] => [
  { kind: "upright", at: threshold, label: "threshold" },
  { kind: "dot", x: threshold, y: falseAlarm, ...SUCCESS },
  { kind: "dot", x: threshold, y: caught, ...FAILURE },
];

/** Null with no success to measure on. */
export function achievedChart(
  { targets, overall, groups }: AchievedRates,
  { monitor, by, highlighted }: { monitor: string; by: Grouping; highlighted: string | undefined },
  color: string,
): Chart | null {
  if (!overall) return null;
  const lineOf = ({ name, rates }: AchievedRates["groups"][number]): Series => ({ name, color, x: targets, y: rates });
  const pale = groups.length > 1 ? groups.slice(0, MOST_LINES) : [];
  const which = groups.length > MOST_LINES ? `the first ${MOST_LINES} ${by}s` : `${by}s`;
  return {
    title: "Achieved against chosen rate",
    caption: `Above the diagonal, the target is missed.${pale.length > 0 ? ` Pale lines are ${which}.` : ""}`,
    x: { label: "Target false-alarm rate", domain: SHARES },
    y: { label: `Achieved rate of ${inProse(monitor)}`, domain: SHARES },
    series: [
      ...groups.filter(({ name }) => name === highlighted).map((group) => ({ ...lineOf(group), color: "var(--ink)" })),
      {
        name: "All, with 95% interval",
        color,
        dashed: monitor === TIMER,
        x: targets,
        y: overall.rates,
        low: overall.low,
        high: overall.high,
      },
      ...pale.map((group) => ({ ...lineOf(group), thin: true, pale: true, unlisted: true })),
    ],
    markers: [{ kind: "diagonal" }],
    table: {
      columns: [by === "task" ? "Task" : "Stream", "Target", "Achieved", "Low", "High"],
      rows: [
        ...targets.map((target, i) => ["Together", target, overall.rates[i], overall.low[i], overall.high[i]]),
        ...groups.flatMap(({ name, rates }) => targets.map((target, i) => [name, target, rates[i]])),
      ],
    },
  };
}

/** How the threshold in force stands to the target. */
export interface Targeting {
  /** The kind of threshold that does not follow the target, and its rate while it is in force. */
  fixed: "logged" | "saved" | null;
  fixedRate: number | null;
  /** A saved threshold is held against its own target. */
  savedTarget: number | null;
  /** Why the diagonal is not the whole story, if it is not. */
  caveat: string;
}

/** `isLogged` says that the monitor logs its own threshold. A threshold set by hand changes neither `fixed` nor `caveat`. */
export function targetingOf(
  alarms: AlarmsReport,
  settings: Pick<Settings, "rule" | "alpha" | "holdOut" | "tasks" | "streams">,
  { isLogged, hasCalibration }: { isLogged: boolean; hasCalibration: boolean },
): Targeting {
  const given = alarms.saved ? "saved" : isLogged ? "logged" : null;
  const fixed = settings.rule === "auto" ? given : null;
  const inSample = !hasCalibration && !settings.holdOut;
  const isFiltered = settings.tasks.length + settings.streams.length > 0;
  const caveats = [
    fixed && `Lines are for a constant threshold set on this run, since the ${fixed} one does not follow the target.`,
    inSample && !isFiltered && "In sample, the overall rate keeps near the diagonal by construction.",
  ];
  return {
    fixed,
    fixedRate: alarms.rule === fixed ? alarms.falseAlarmRate : null,
    savedTarget: alarms.rule === "saved" ? targetOf(alarms, settings.alpha) : null,
    caveat: caveats.filter(Boolean).join(" "),
  };
}

/** The chart of achieved rates with the target, and with the rate of a threshold that does not follow it. */
export function withTarget(lines: Chart, targeting: Targeting, alpha: number, color: string): Chart {
  const { fixed, fixedRate, savedTarget, caveat } = targeting;
  const [at, own] = [savedTarget ?? alpha, { label: `The ${fixed} threshold`, color, shape: "diamond" } as const];
  return {
    ...marked(lines, { kind: "upright", at, label: "target" }, { kind: "dot", x: at, y: fixedRate, ...own }),
    title: fixedRate === null ? lines.title : `${lines.title}, constant threshold`,
    caption: `${lines.caption} ${caveat}`.trim(),
    legend: fixedRate === null ? [] : [own],
  };
}

/** A change of axis lays the chart out again, so the running rate's has few sizes. */
const CEILINGS = [0.25, 0.5, 1];
/** A rate of fewer successes than this is noise, and may leave the chart. */
const SETTLED = 10;

interface Running {
  monitor: string;
  span: number | null;
  highlighted: string | undefined;
  alpha: number;
}

/** Null with no success to measure on. */
export function runningChart(
  streams: ReturnType<typeof runningRates>,
  { monitor, span, highlighted, alpha }: Running,
  color: string,
): Chart | null {
  const longest = streams.reduce((most, { x }) => Math.max(most, x.at(-1) ?? 0), 0);
  if (longest === 0) return null;
  const shown = streams.find(({ name }) => name === highlighted) ?? streams[0];
  const others = streams.filter((stream) => stream !== shown).slice(0, MOST_LINES);
  const fits = (top: number): boolean =>
    alpha < top &&
    [shown, ...others].every(({ x, y }) => y.every((rate, i) => rate <= top || (x[i] < SETTLED && i < x.length - 1)));
  const which = others.length < streams.length - 1 ? `${others.length} of the other` : "the other";
  const among = span ? `the last ${span} successes` : "all successes so far";
  return {
    title: `Running rate along each stream${span ? `, last ${span}` : ""}`,
    caption: `Among ${among}. A climb is drift, unless the log is sorted by task.${others.length > 0 ? ` Pale lines are ${which} streams.` : ""}`,
    x: { label: "Successes, in the order of the log", whole: true, domain: [0, Math.max(2, longest)] },
    y: { label: `False-alarm rate of ${inProse(monitor)}`, domain: [0, CEILINGS.find(fits) ?? 1] },
    series: [
      { ...shown, name: streams.length > 1 ? shown.name : monitor, color, dashed: monitor === TIMER },
      ...others.map((stream) => ({ ...stream, color, thin: true, pale: true, unlisted: true })),
    ],
    markers: [{ kind: "level", at: alpha, label: "target" }],
    table: {
      columns: ["Stream", "Successes", "False-alarm rate"],
      rows: streams.flatMap(({ name, x, y }) => x.map((seen, i) => [name, seen, y[i]])),
    },
  };
}
