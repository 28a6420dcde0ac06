import { useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { RULES, SCOPES, WEIGHTINGS } from "../../metrics/settings";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { SelectField } from "../shared/Fields";
import { HoldOutField } from "../shared/HoldOutField";
import { WindowField } from "../shared/WindowField";
import { NameFilter } from "./NameFilter";
import "./SettingsBar.css";

export function SettingsBar() {
  const { changeSettings, selectMonitor } = useWorkspace();
  const run = useRun();
  const monitor = useStore((state) => state.monitor);
  // Whoever reviews onsets must not be led by the monitor.
  const blind = useStore((state) => state.view === "review");
  const settings = useStore(useShallow(({ settings: { alpha, thresholds, ...shown } }) => shown));
  const { window, weighting, rule, scope, holdOut, tasks, streams } = settings;
  const [unfolded, setUnfolded] = useState(false);
  const brief = [window, `by ${weighting}`, `rule ${rule}`, `scope ${scope}`, holdOut && "held out"];
  const filtered = tasks.length + streams.length > 0 && "filtered";
  return (
    <div className="page row settings-bar" data-unfolded={unfolded || undefined}>
      {!blind && (
        <SelectField label="Monitor" term="monitor" value={monitor} options={run.monitors} onChange={selectMonitor} />
      )}
      <button type="button" className="plain brief" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        Settings: {[...brief, filtered].filter(Boolean).join(", ")}
      </button>
      <div className="settings">
        <WindowField value={window} onChange={(window) => changeSettings({ window })} />
        <SelectField
          label="Weighting"
          term="weighting"
          value={weighting}
          options={WEIGHTINGS}
          onChange={(weighting) => changeSettings({ weighting })}
        />
        <SelectField
          label="Rule"
          term="rule"
          value={rule}
          options={RULES}
          onChange={(rule) => changeSettings({ rule })}
        />
        <SelectField
          label="Scope"
          term="scope"
          value={scope}
          options={SCOPES}
          onChange={(scope) => changeSettings({ scope })}
        />
        {!run.hasCalibration && <HoldOutField value={holdOut} onChange={(holdOut) => changeSettings({ holdOut })} />}
        {run.tasks.length > 1 && (
          <NameFilter
            noun="task"
            names={run.tasks}
            titles={run.taskTitles}
            chosen={tasks}
            onChange={(tasks) => changeSettings({ tasks })}
          />
        )}
        {run.streams.length > 1 && (
          <NameFilter
            noun="stream"
            names={run.streams}
            chosen={streams}
            onChange={(streams) => changeSettings({ streams })}
          />
        )}
      </div>
    </div>
  );
}
