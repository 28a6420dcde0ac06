import { useShallow } from "zustand/react/shallow";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { describeWindow, formatPercent } from "../../report/format";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { Dropdown } from "../shared/Dropdown";
import { SelectField } from "../shared/Fields";
import { type Method, MethodFields, methodOf } from "../shared/MethodFields";
import { NameFilter } from "./NameFilter";
import "./SettingsBar.css";

const RULE_WORDS = { auto: null, constant: "constant thresholds", band: "thresholds that vary with time" };

/** What differs from the defaults. */
function departures({ window, weighting, rule, scope, holdOut }: Method, unit: string | null): string[] {
  return [
    window !== DEFAULT_SETTINGS.window && `episodes ranked ${describeWindow(window, unit)}`,
    weighting === "tasks" && "all tasks weigh alike",
    RULE_WORDS[rule],
    scope === "task" && "a threshold for each task",
    holdOut && `${formatPercent(holdOut.share)} of successes held out`,
  ].filter((words) => typeof words === "string");
}

export function MethodMenu({ hasCalibration, timeUnit = null }: { hasCalibration: boolean; timeUnit?: string | null }) {
  const { changeSettings } = useWorkspace();
  const method = useStore(useShallow(({ settings }) => methodOf(settings)));
  const changed = departures(method, timeUnit);
  return (
    <div className="method-menu" data-changed={changed.length > 0 || undefined}>
      <Dropdown label={`Settings: ${changed.join("; ") || "the defaults"}`}>
        <MethodFields value={method} canHoldOut={!hasCalibration} onChange={changeSettings} />
        <button
          type="button"
          className="plain link"
          disabled={changed.length === 0}
          onClick={() => changeSettings(methodOf(DEFAULT_SETTINGS))}
        >
          Use the defaults
        </button>
      </Dropdown>
    </div>
  );
}

export function SettingsBar() {
  const { selectMonitor } = useWorkspace();
  const run = useRun();
  const monitor = useStore((state) => state.monitor);
  // Whoever reviews onsets must not be led by the monitor.
  const blind = useStore((state) => state.view === "review");
  return (
    <div className="page row settings-bar">
      {!blind && (
        <SelectField label="Monitor" term="monitor" value={monitor} options={run.monitors} onChange={selectMonitor} />
      )}
      {run.tasks.length > 1 && <NameFilter noun="task" names={run.tasks} titles={run.taskTitles} />}
      {run.streams.length > 1 && <NameFilter noun="stream" names={run.streams} />}
      <MethodMenu hasCalibration={run.hasCalibration} timeUnit={run.timeUnit} />
    </div>
  );
}
