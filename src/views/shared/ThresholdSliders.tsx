import { manualThreshold } from "../../metrics/settings";
import { describeThreshold, formatExact, formatPercent, formatThreshold } from "../../report/format";
import type { AlarmsReport } from "../../report/report-types";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { SHARE } from "./NumberInput";
import { Slider } from "./Slider";

const TARGETS = [0.001, 0.002, 0.005, ...Array.from({ length: 50 }, (_, i) => (i + 1) / 100)];

/** The operator's target and the selected monitor's threshold. Moving the target drops a threshold that was set by hand. */
export function ThresholdSliders() {
  const { changeSettings, setThreshold } = useWorkspace();
  const monitor = useStore((state) => state.monitor);
  const settings = useStore((state) => state.settings);
  const stops = useQuery("thresholdStops", monitor);
  const operating = useQuery("operating", monitor);
  const isLower = useRun().reading.monitors.some(({ name, direction }) => name === monitor && direction === "lower");

  const alarms: AlarmsReport | undefined = operating.argument === monitor ? operating.data?.alarms : undefined;
  const manual = manualThreshold(settings, monitor);
  const value = manual ?? (alarms && alarms.rounded !== null ? Number(alarms.rounded) : null);
  const standIn = value !== null ? formatExact(value) : alarms && formatThreshold(alarms, operating.settings.scope);
  const lowest = alarms && manual === null ? operating.data?.lowestTarget : null;
  const setTarget = (alpha: number): void => {
    if (manual !== null) setThreshold(monitor, null);
    changeSettings({ alpha });
  };
  const goBack = (): void => {
    setThreshold(monitor, null);
    if (alarms?.saved) changeSettings({ rule: "auto" });
  };
  return (
    <div className="columns card sliders">
      <Slider
        label="Target false-alarm rate"
        term="target"
        stops={TARGETS}
        value={settings.alpha}
        allowed={SHARE}
        onChange={setTarget}
      >
        {alarms && describeThreshold(alarms, operating.settings)}{" "}
        {lowest && (
          <button type="button" className="plain link" onClick={() => setTarget(lowest)}>
            Use the lowest target within reach, {formatPercent(lowest)}
          </button>
        )}
        {alarms?.rule === "saved" && (
          <button
            type="button"
            className="plain link"
            onClick={() => changeSettings({ rule: alarms.saved?.band ? "band" : "constant" })}
          >
            Set it from the target instead
          </button>
        )}
        {alarms?.rule !== "saved" && (manual !== null || alarms?.saved) && (
          <button type="button" className="plain link" onClick={goBack}>
            {alarms?.saved ? "Use the saved one" : "Set it from the target again"}
          </button>
        )}
      </Slider>
      <Slider
        label="Threshold"
        term="threshold"
        stops={(stops.argument === monitor && stops.data) || []}
        value={value}
        placeholder={standIn}
        onChange={(threshold) => setThreshold(monitor, threshold)}
      >
        {alarms?.threshold === null && manual === null
          ? alarms.reason
          : `An episode alarms at its first score ${isLower ? "below" : "above"} this.`}
      </Slider>
    </div>
  );
}
