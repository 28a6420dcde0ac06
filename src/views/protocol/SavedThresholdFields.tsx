import type { SourceFile } from "../../formats/source-file";
import { withThreshold } from "../../metrics/settings";
import { describeSaved } from "../../report/format";
import { readJsonFile } from "../../run/files/manifests";
import { readThresholdFile } from "../../run/threshold-file";
import type { DraftProps } from "../../state/protocol-draft";
import { FilePicker } from "../shared/FilePicker";
import { useAction } from "../shared/use-action";

/** The thresholds that the lock will hold, so that the run tests them and sets none of its own. */
export function SavedThresholdFields({ draft: { savedThresholds, monitors, settings }, change }: DraftProps) {
  const { act, alert } = useAction("The threshold cannot be read");
  const without = (name: string) => savedThresholds.filter(({ monitor }) => monitor.name !== name);
  async function add([file]: SourceFile[]): Promise<void> {
    const saved = readThresholdFile(file.path, await readJsonFile(file));
    const { monitor, alpha } = saved;
    change({
      savedThresholds: [...without(monitor.name), saved],
      monitors: monitors.some(({ name }) => name === monitor.name) ? monitors : [...monitors, monitor],
      settings: { ...withThreshold(settings, monitor.name, null), alpha, rule: "auto" },
    });
  }
  return (
    <fieldset>
      <legend>Saved thresholds</legend>
      {savedThresholds.map((saved) => (
        <div key={saved.monitor.name} className="row">
          <span>
            <bdi>{saved.monitor.name}</bdi>: {describeSaved(saved)}.
          </span>
          <button
            type="button"
            className="quiet"
            onClick={() => change({ savedThresholds: without(saved.monitor.name) })}
          >
            Leave it out
          </button>
        </div>
      ))}
      <div className="row">
        <FilePicker multiple={false} onPick={(files) => act(() => add(files))}>
          Add a threshold.json
        </FilePicker>
        <span className="muted">The run then tests it, and the digest covers it.</span>
      </div>
      {alert}
    </fieldset>
  );
}
