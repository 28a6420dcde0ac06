import { memo } from "react";
import { jsonText } from "../../export/text";
import { THRESHOLD_FILE } from "../../run/manifest";
import { TIMER } from "../../run/run";
import { useWorkspace } from "../../state/context";
import { download } from "../shared/download";
import { FilePicker } from "../shared/FilePicker";
import { useAction } from "../shared/use-action";

/** Saves the threshold in force, or tests one that was saved on another day. */
export const ToRobot = memo(function ToRobot({ monitor }: { monitor: string }) {
  const { ask, files: opener } = useWorkspace();
  const saving = useAction("There is no threshold to save");
  const adding = useAction("The threshold cannot be used");
  if (monitor === TIMER) return null;
  const save = async (): Promise<void> => download(THRESHOLD_FILE, jsonText(await ask("thresholdFile", monitor)));
  return (
    <>
      <div className="row">
        <button type="button" onClick={() => saving.act(save)}>
          Save {THRESHOLD_FILE}
        </button>
        <FilePicker onPick={(files) => adding.act(() => opener.addThresholds(files))}>Test a saved one…</FilePicker>
        <span className="muted">Take the file to the robot, and test it on the next day's logs.</span>
      </div>
      {saving.alert}
      {adding.alert}
    </>
  );
});
