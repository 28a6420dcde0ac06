import { useStore, useWorkspace } from "../../state/context";
import { NumberField } from "./Fields";
import { SHARE } from "./NumberInput";

/** The target false-alarm rate, where a view has no sliders. */
export function TargetField() {
  const { changeSettings } = useWorkspace();
  const alpha = useStore((state) => state.settings.alpha);
  return (
    <NumberField
      label="Target false-alarm rate"
      term="target"
      value={alpha}
      allowed={SHARE}
      onChange={(alpha) => changeSettings({ alpha })}
    />
  );
}
