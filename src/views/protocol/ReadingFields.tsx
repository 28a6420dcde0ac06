import type { SourceFile } from "../../formats/source-file";
import { mappingFacts } from "../../protocol/facts";
import { originalMapping } from "../../protocol/mapping";
import { checkManifest, readJsonFile } from "../../run/files/manifests";
import { type DraftProps, holdIn } from "../../state/protocol-draft";
import { LIMITS, limitLabel } from "../sensors/limit-labels";
import { NumberField } from "../shared/Fields";
import { FilePicker } from "../shared/FilePicker";
import { Fold } from "../shared/Fold";
import { POSITIVE } from "../shared/NumberInput";
import { useAction } from "../shared/use-action";
import { Facts } from "./Facts";

export function ReadingFields({ draft, change }: DraftProps) {
  const { settings, beside, monitors } = draft;
  const { act, alert } = useAction("That is no usable run.json");
  const mapping = [...mappingFacts(beside ? originalMapping(beside) : {})];
  const limits = { ...settings.onsets, hold: holdIn(draft) };
  async function take([file]: SourceFile[]): Promise<void> {
    const manifest = checkManifest(await readJsonFile(file));
    const added = (manifest.monitors ?? []).filter(({ name }) => !monitors.some((own) => own.name === name));
    change({ beside: manifest, monitors: [...monitors, ...added] });
  }
  return (
    <fieldset>
      <legend>Columns and other mappings</legend>
      {mapping.length > 0 ? (
        <Facts facts={mapping.map(([what, { text }]) => [what, text])} />
      ) : (
        <p className="muted">Roles are guessed from column names. A run.json that names any later is a mismatch.</p>
      )}
      <div className="row">
        <FilePicker multiple={false} onPick={(files) => act(() => take(files))}>
          Take these from a run.json
        </FilePicker>
      </div>
      {alert}
      <Fold name="Limits for onsets from sensors">
        <div className="row">
          {LIMITS.map(([name, label]) => (
            <NumberField
              key={name}
              label={limitLabel(name, label, "the run's time unit")}
              value={limits[name]}
              allowed={POSITIVE}
              onChange={(value) => change({ settings: { ...settings, onsets: { ...settings.onsets, [name]: value } } })}
            />
          ))}
        </div>
      </Fold>
    </fieldset>
  );
}
