import { memo } from "react";
import { thin } from "../../basics/arrays";
import { type Domain, domainOf } from "../../charts/axis";
import { Rule } from "../../charts/markers";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { LiveChart } from "../figure/LiveChart";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Term } from "../shared/Term";
import { timeLabel } from "../shared/text";

const MOST_DOTS = 600;

const rounded = (range: Domain): Domain => domainOf({ label: "" }, [range]);

/** The leads at the threshold in force. */
export const LeadCharts = memo(function LeadCharts({ monitor }: { monitor: string }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const { data } = useQuery("leadCurves", monitor);
  if (!data) return <Pending height={380} />;

  const { range, onsets, curves } = data;
  const [own] = curves;
  const lead = { label: timeLabel("Lead", timeUnit), domain: rounded(range) };
  const onset = { label: timeLabel("Onset", timeUnit), domain: rounded([0, range[1]]) };
  const drawn = thin([...onsets.keys()], MOST_DOTS);
  const dots = (name: string, color: string, isMissed: boolean) => {
    const failures = drawn.filter((i) => (own.leads[i] === -Infinity) === isMissed);
    return {
      name,
      color,
      dots: true,
      shape: "circle" as const,
      x: failures.map((i) => onsets[i]),
      y: failures.map((i) => own.leads[i]),
    };
  };
  const table = () => ({
    columns: [onset.label, ...curves.map((curve) => `${lead.label}, ${curve.monitor}`)],
    rows: Array.from(onsets, (time, i) => [
      time,
      ...curves.map(({ leads }) => (leads[i] > -Infinity ? leads[i] : "missed")),
    ]),
  });
  return (
    <div className="columns">
      <LiveChart
        title="Lead of each failure"
        x={onset}
        y={lead}
        traces={[
          dots(own.monitor, styleOf(own.monitor).color, false),
          dots("missed, on the lower edge", "var(--failure)", true),
        ]}
        table={table}
        caption={`Above the line, the alarm came before the failure began. ${onsets.length > MOST_DOTS ? `${MOST_DOTS} evenly chosen failures are drawn.` : ""}`}
      >
        <Rule y={0} color="var(--muted)" />
      </LiveChart>
      <LiveChart
        title="Warning curve"
        x={lead}
        y={{ label: "Share warned at least so early", domain: [0, 1] }}
        traces={curves.map(({ monitor: name, x, y }) => ({ name, ...styleOf(name), x, y, step: true }))}
        caption={
          <>
            Left of the onset, the <Term name="warningCurve" /> adds alarms that came late.
          </>
        }
      >
        <Rule x={0} label="onset" color="var(--muted)" />
      </LiveChart>
    </div>
  );
});
