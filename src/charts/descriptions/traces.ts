import { concat, countUpTo } from "../../basics/arrays";
import { counted, formatCount } from "../../formats/counts";
import { formatExact, withUnit } from "../../report/format";
import type { TaskThreshold, TaskTraces, Traces } from "../../report/task-traces";
import { type Chart, marked, type Series } from "../chart";
import { FAILURE, type Style, SUCCESS } from "../colors";
import { landmark } from "../kinds";
import { domainOf } from "../layout";
import { scoreAxis } from "../scales";

const HEIGHT = 300;

const countOf = ({ ids, total }: Traces, noun: string): string =>
  `${ids.length < total ? `${formatCount(ids.length)} of ` : ""}${counted(total, noun)}`;

export const hasTraces = ({ successes, failures }: TaskTraces): boolean =>
  [successes, failures].some(({ peak }) => !peak.every(Number.isNaN));

/** Without the threshold, which moves while the traces stand still. `task` is what the reader sees of its name. */
export function tracesChart(traces: TaskTraces, task: string, monitor: string, unit: string | undefined): Chart {
  const { successes, failures, cutoff, longest } = traces;
  const outcomes: [Traces, string, Style][] = [
    [successes, "success", SUCCESS],
    [failures, "failure", FAILURE],
  ];
  const present = outcomes.filter(([{ total }]) => total > 0);
  // Where a trace ends, a shape tells its outcome without colour.
  const ends = present.map(([own, noun, style]): Series => {
    return { name: countOf(own, noun), ...style, draw: "dots", x: own.lastTime, y: own.lastScore };
  });
  const lines = present.map(([{ time, score }, noun, { color }]): Series => {
    return { name: `a ${noun}`, color, draw: "traces", thin: true, pale: true, unlisted: true, x: time, y: score };
  });
  const [peaks, troughs] = (["peak", "trough"] as const).map((key) => concat([successes[key], failures[key]]));
  const time = withUnit("Time", unit);
  return {
    title: `Every trace of task ${task}`,
    x: { label: time, domain: domainOf({ reach: [0] }, [[longest]]) },
    y: scoreAxis(monitor, domainOf({}, [peaks, troughs]), successes.total > 0 ? successes.peak : peaks),
    height: HEIGHT,
    // The rarer outcome is drawn on top.
    series: [...ends, ...(failures.total < successes.total ? lines.toReversed() : lines)],
    markers: [landmark("cutoff", cutoff)],
    table: {
      columns: ["Episode", "Outcome", `${time} of the last score`, "Last score", "Peak"],
      rows: present.flatMap(([own, noun]) =>
        own.ids.map((id, i) => [id, noun, own.lastTime[i], own.lastScore[i], own.peak[i]]),
      ),
    },
  };
}

function describeAlarms({ rule, steps, falseAlarms, successes, caught, failures }: TaskThreshold, traces: TaskTraces) {
  if (!steps && rule !== "logged") return "This task has no threshold, so nothing alarms.";
  const which = successes < traces.successes.total ? " that did not set the threshold" : "";
  const counts = `${formatCount(falseAlarms)} of ${counted(successes, "success")}${which} and ${formatCount(caught)} of ${counted(failures, "failure")} alarm`;
  return steps ? `${counts}.` : `${counts}, each by its own logged threshold, which is not drawn.`;
}

/** With the threshold or the band over them. The axis grows only for a threshold that lies beyond all traces. */
export function withThresholdOver(chart: Chart, traces: TaskTraces, threshold: TaskThreshold): Chart {
  const { steps } = threshold;
  const caption = [
    describeAlarms(threshold, traces),
    traces.cutoff !== null && "Alarms count over whole episodes, and the ranking up to the cutoff.",
    traces.isThinned && "Long traces are thinned, keeping their highs and lows.",
  ];
  const described = { ...chart, caption: caption.filter(Boolean).join(" ") };
  if (!steps || Array.isArray(chart.y)) return described;

  const shown = countUpTo(steps.times, traces.longest);
  const [times, values] = [steps.times.slice(0, shown), steps.values.slice(0, shown)];
  const domain = domainOf({ reach: values.length > 1 ? [] : values }, [chart.y.domain ?? []], [values]);
  const held = { ...described, y: { ...chart.y, domain } };
  if (steps.values.length === 1) {
    return marked(held, { kind: "level", at: values[0], label: `threshold ${formatExact(values[0])}` });
  }
  const band: Series = {
    name: "band",
    color: "var(--ink)",
    draw: "steps",
    x: [...times, traces.longest],
    y: [...values, values[shown - 1]],
  };
  return { ...held, series: [band, ...chart.series] };
}
