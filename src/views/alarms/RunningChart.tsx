import { Rule } from "../../charts/markers";
import { useQuery } from "../../state/use-query";
import { LiveChart, type Trace } from "../figure/LiveChart";
import { Empty } from "../shared/Empty";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { MOST_LINES } from "./AchievedChart";

/** Changing the axis lays the chart out again, so it has few sizes. */
const CEILINGS = [0.25, 0.5, 1];
/** A rate of fewer successes than this is noise, and may leave the chart. */
const SETTLED = 10;

interface Props {
  monitor: string;
  span: number | null;
  highlighted: string | undefined;
}

export function RunningChart({ monitor, span, highlighted }: Props) {
  const { color } = useMonitorStyle()(monitor);
  const { data: streams, settings, argument } = useQuery("runningRates", { monitor, span });
  if (!streams) return <Pending height={380} />;
  const longest = streams.reduce((most, { x }) => Math.max(most, x.at(-1) ?? 0), 0);
  if (longest === 0) return <Empty title="No running rate">There is no test success to measure it on.</Empty>;

  const shown = streams.find(({ name }) => name === highlighted) ?? streams[0];
  const others = streams.filter((stream) => stream !== shown).slice(0, MOST_LINES);
  const fits = (top: number): boolean =>
    settings.alpha < top &&
    [shown, ...others].every(({ x, y }) => y.every((rate, i) => rate <= top || (x[i] < SETTLED && i < x.length - 1)));
  const ceiling = CEILINGS.find(fits) ?? 1;
  const traces: Trace[] = [shown, ...others].map(({ name, x, y }, position) => ({
    name: streams.length > 1 ? name : monitor,
    color,
    faint: position > 0,
    x,
    y: y.map((rate) => (rate <= ceiling ? rate : null)),
  }));
  const which = others.length < streams.length - 1 ? `${others.length} of the other` : "the other";
  const among = argument?.span ? `the last ${argument.span} successes` : "all successes so far";
  return (
    <LiveChart
      name="Running rate"
      title={`Running rate along each stream${argument?.span ? `, last ${argument.span}` : ""}`}
      x={{ label: "Successes, in the order of the log", domain: [0, Math.max(5, longest)] }}
      y={{ label: "False-alarm rate", domain: [0, ceiling] }}
      traces={traces}
      table={() => ({
        columns: ["Stream", "Successes", "False-alarm rate"],
        rows: streams.flatMap(({ name, x, y }) => x.map((seen, i) => [name, seen, y[i]])),
      })}
      caption={`Among ${among}. A climb is drift, unless the log is sorted by task. ${others.length > 0 ? `Pale lines are ${which} streams.` : ""}`}
    >
      <Rule y={settings.alpha} label="target" />
    </LiveChart>
  );
}
