import { thin } from "../../basics/arrays";
import type { leadCurves } from "../../report/alarm-curves/leads";
import type { Tradeoff } from "../../report/alarm-curves/thresholds";
import { formatLead, withUnit } from "../../report/format";
import type { MonitorAlarms } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import type { Chart, Marker, Series } from "../chart";
import { FAILURE, type StyleOf } from "../colors";
import { SHARES } from "../kinds";
import { domainOf } from "../layout";

type Unit = string | null | undefined;

/** More dots than these make a blur. The chart's table has them all. */
const MOST_DOTS = 600;

const FALSE_ALARMS = { label: "False-alarm rate", domain: SHARES };
const ZERO: Marker = { kind: "level", at: 0, color: "var(--muted)" };

/** Each failure's lead, and the warning curve. Their axes hold every lead that a threshold could give, so stand still. */
export function leadCharts(data: NonNullable<ReturnType<typeof leadCurves>>, unit: Unit, styleOf: StyleOf): Chart[] {
  const { latestLeads, onsets, curves } = data;
  const [own] = curves;
  const lead = { label: withUnit("Lead", unit), domain: domainOf({ reach: [0] }, [latestLeads, onsets]) };
  const onset = { label: withUnit("Onset", unit), domain: domainOf({ reach: [0] }, [onsets]) };
  const drawn = thin([...onsets.keys()], MOST_DOTS);
  const dots = (name: string, color: string, failures: number[]): Series => ({
    name,
    color,
    draw: "dots",
    shape: "dot",
    x: failures.map((i) => onsets[i]),
    y: failures.map((i) => (own.leads[i] === -Infinity ? lead.domain[0] : own.leads[i])),
  });
  const scatter: Chart = {
    title: "Lead of each failure",
    caption: `Above the line, the alarm came before the failure began.${onsets.length > MOST_DOTS ? ` ${MOST_DOTS} evenly chosen failures are drawn.` : ""}`,
    x: onset,
    y: lead,
    series: [
      dots(
        own.monitor,
        styleOf(own.monitor).color,
        drawn.filter((i) => own.leads[i] > -Infinity),
      ),
      dots(
        "missed, on the lower edge",
        FAILURE.color,
        drawn.filter((i) => own.leads[i] === -Infinity),
      ),
    ],
    markers: [ZERO],
    table: {
      columns: [onset.label, ...curves.map(({ monitor }) => `${lead.label}, ${monitor}`)],
      rows: Array.from(onsets, (time, i) => [
        time,
        ...curves.map(({ leads }) => (leads[i] > -Infinity ? leads[i] : formatLead(null))),
      ]),
    },
  };
  const warning: Chart = {
    title: "Warning curve",
    caption: "Left of the onset, the curve adds alarms that came late.",
    x: lead,
    y: { label: "Share warned at least so early", domain: SHARES },
    series: curves.map(({ monitor, x, y }) => ({
      name: monitor,
      ...styleOf(monitor),
      draw: "steps",
      // Up from zero at the longest lead, and level from the shortest to the end of the axis.
      x: [x[0] ?? lead.domain[1], ...x, Math.min(lead.domain[0], ...x)],
      y: [0, ...y, y.at(-1) ?? 0],
    })),
    markers: [{ kind: "upright", at: 0, label: "onset", color: "var(--muted)" }],
  };
  return [scatter, warning];
}

/** What earlier warnings cost in false alarms. */
export function tradeoffCharts(
  tradeoffs: Tradeoff[],
  { monitor: own, operating }: { monitor: string; operating: Operating },
  unit: Unit,
  styleOf: StyleOf,
): Chart[] {
  const inForce = new Map<string, MonitorAlarms>().set(TIMER, operating.timer).set(own, operating);
  const lines = (figure: "medianLeads" | "forecastRates"): Series[] =>
    tradeoffs.map((one) => ({ name: one.monitor, ...styleOf(one.monitor), x: one.falseAlarmRates, y: one[figure] }));
  const dots = (figure: "median" | "forecastRate"): Marker[] =>
    [...inForce].map(([monitor, { alarms, lead }]) => {
      return { kind: "dot", x: alarms.falseAlarmRate, y: lead?.[figure], color: styleOf(monitor).color };
    });
  return [
    {
      title: "Lead over all constant thresholds",
      caption: "Lines break off where half of the failures are missed. Dots are the thresholds in force.",
      x: FALSE_ALARMS,
      y: { label: withUnit("Median lead", unit), reach: [0] },
      series: lines("medianLeads"),
      markers: [ZERO, ...dots("median")],
    },
    {
      title: "Forecasts over all constant thresholds",
      caption:
        "An alarm that is always on forecasts everything, so compare with the timer at the same false-alarm rate.",
      x: FALSE_ALARMS,
      y: { label: "Share of failures forecast", domain: SHARES },
      series: lines("forecastRates"),
      markers: dots("forecastRate"),
    },
  ];
}
