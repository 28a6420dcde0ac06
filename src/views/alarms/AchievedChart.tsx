import { useMemo } from "react";
import { Diagonal, Dot, Rule } from "../../charts/markers";
import type { Grouping } from "../../report/alarm-curves/groups";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { LiveChart, type Trace } from "../figure/LiveChart";
import { Empty } from "../shared/Empty";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";

/** More lines than this make a blur. The table has them all. */
export const MOST_LINES = 60;

export interface AchievedProps {
  monitor: string;
  by: Grouping;
  highlighted: string | undefined;
  /** Why the diagonal is not the whole story, if it is not. */
  caveat: string;
  /** Achieved by the monitor's own threshold, if that is in force. */
  loggedRate: number | null;
}

/** Apart from the chart, which a moving target need not draw again. */
function Target({ loggedRate, color }: { loggedRate: number | null; color: string }) {
  const alpha = useStore((state) => state.settings.alpha);
  return (
    <>
      <Rule x={alpha} label="target" />
      <Dot x={alpha} y={loggedRate} color={color} shape="diamond" />
    </>
  );
}

export function AchievedChart({ monitor, by, highlighted, caveat, loggedRate }: AchievedProps) {
  const { color } = useMonitorStyle()(monitor);
  const achieved = useQuery("achievedRates", { monitor, by }).data;
  const traces = useMemo((): Trace[] => {
    if (!achieved?.overall) return [];
    const { targets: x, overall, groups } = achieved;
    return [
      ...groups
        .filter(({ name }) => name === highlighted)
        .map(({ name, rates }) => ({ name, color: "var(--ink)", x, y: rates })),
      { name: "All, with 95% interval", color, x, y: overall.rates, low: overall.low, high: overall.high },
      ...groups
        .slice(0, groups.length > 1 ? MOST_LINES : 0)
        .map(({ name, rates }) => ({ name, color, faint: true, x, y: rates })),
    ];
  }, [achieved, color, highlighted]);
  if (!achieved) return <Pending height={380} />;
  if (!achieved.overall) return <Empty title="No false-alarm rate">There is no test success to measure it on.</Empty>;

  const { targets, overall, groups } = achieved;
  const table = () => ({
    columns: [by === "task" ? "Task" : "Stream", "Target", "Achieved", "Low", "High"],
    rows: [
      ...targets.map((target, i) => ["Together", target, overall.rates[i], overall.low[i], overall.high[i]]),
      ...groups.flatMap(({ name, rates }) => targets.map((target, i) => [name, target, rates[i]])),
    ],
  });
  const which = groups.length > MOST_LINES ? `the first ${MOST_LINES} ${by}s` : `${by}s`;
  return (
    <LiveChart
      title={loggedRate === null ? "Achieved against chosen rate" : "Achieved against chosen rate, constant threshold"}
      x={{ label: "Target false-alarm rate", domain: [0, 1] }}
      y={{ label: "Achieved rate", domain: [0, 1] }}
      traces={traces}
      table={table}
      legend={loggedRate === null ? [] : [{ label: "Logged threshold", color, shape: "diamond" }]}
      caption={`Above the diagonal, the target is missed. ${groups.length > 1 ? `Pale lines are ${which}.` : ""} ${caveat}`}
    >
      <Diagonal />
      <Target loggedRate={loggedRate} color={color} />
    </LiveChart>
  );
}
