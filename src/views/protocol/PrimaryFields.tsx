import { MEASURES } from "../../protocol/schema";
import { MEASURE_WORDS } from "../../report/primary-test";
import { TIMER } from "../../run/run";
import type { DraftProps } from "../../state/protocol-draft";
import { NumberField, SelectField } from "../shared/Fields";
import { SHARE } from "../shared/NumberInput";

const MEASURE_OPTIONS = MEASURES.map((value) => ({ value, label: MEASURE_WORDS[value] }));

export function PrimaryFields({ draft: { monitors, study, primary }, change }: DraftProps) {
  const names = [...new Set((study?.methods ?? monitors).map(({ name }) => name).filter(Boolean))];
  const set = (part: Partial<typeof primary>): void => change({ primary: { ...primary, ...part } });
  return (
    <fieldset>
      <legend>Primary test</legend>
      <p className="muted">The one comparison that gets a verdict.</p>
      <div className="row">
        <SelectField
          label="Test"
          value={primary.monitor}
          options={[{ value: "", label: study ? "no method" : "no monitor" }, ...names]}
          onChange={(monitor) => set({ monitor, against: monitor === primary.against ? TIMER : primary.against })}
        />
        {primary.monitor && (
          <>
            <SelectField
              label="Against"
              value={primary.against}
              options={[TIMER, ...names.filter((name) => name !== primary.monitor)]}
              onChange={(against) => set({ against })}
            />
            {!study && (
              <SelectField
                label="For"
                value={primary.measure}
                options={MEASURE_OPTIONS}
                onChange={(measure) => set({ measure })}
              />
            )}
            <NumberField label="Level" value={primary.level} allowed={SHARE} onChange={(level) => set({ level })} />
          </>
        )}
      </div>
    </fieldset>
  );
}
