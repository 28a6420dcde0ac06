import { useMemo } from "react";
import { domainOf } from "../../charts/axis";
import { Dot, Rule } from "../../charts/markers";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { LiveChart } from "../figure/LiveChart";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { timeLabel } from "../shared/text";

/** What earlier warnings cost in false alarms. */
export function TradeoffCharts({ monitor, operating }: { monitor: string; operating: Operating }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const tradeoffs = useQuery("leadTradeoffs", monitor).data;
  const [medians, forecasts] = useMemo(
    () =>
      (["medianLeads", "forecastRates"] as const).map((figure) =>
        (tradeoffs ?? []).map((own) => ({
          name: own.monitor,
          ...styleOf(own.monitor),
          x: own.falseAlarmRates,
          y: own[figure],
        })),
      ),
    [tradeoffs, styleOf],
  );
  if (!tradeoffs) return <Pending height={380} />;

  const x = { label: "False-alarm rate", domain: [0, 1] as [number, number] };
  const dots = (figure: "median" | "forecastRate") =>
    [...new Set([TIMER, monitor])].map((name) => {
      const { alarms, lead } = name === TIMER ? operating.timer : operating;
      return <Dot key={name} x={alarms.falseAlarmRate} y={lead?.[figure]} color={styleOf(name).color} />;
    });
  return (
    <div className="columns">
      <LiveChart
        title="Lead over all constant thresholds"
        x={x}
        y={{
          label: timeLabel("Median lead", timeUnit),
          domain: domainOf({ label: "" }, [[0], ...medians.map(({ y }) => y)]),
        }}
        traces={medians}
        caption="Lines break off where half of the failures are missed. Dots are the thresholds in force."
      >
        <Rule y={0} color="var(--muted)" />
        {dots("median")}
      </LiveChart>
      <LiveChart
        title="Forecasts over all constant thresholds"
        x={x}
        y={{ label: "Share of failures forecast", domain: [0, 1] }}
        traces={forecasts}
        caption="An alarm that is always on forecasts everything, so compare with the timer at the same false-alarm rate."
      >
        {dots("forecastRate")}
      </LiveChart>
    </div>
  );
}
