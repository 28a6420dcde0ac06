import { DEFAULT_HOLD_OUT, type HoldOut, RULES, SCOPES, type Settings, WEIGHTINGS } from "../../metrics/settings";
import { CheckField, NumberField, SelectField } from "./Fields";
import { SHARE, wholeFrom } from "./NumberInput";
import { Term } from "./Term";
import { WindowField } from "./WindowField";

/** How episodes are ranked and thresholds set: the settings that most users leave alone. */
export type Method = Pick<Settings, "window" | "weighting" | "rule" | "scope" | "holdOut">;

export function methodOf({ window, weighting, rule, scope, holdOut }: Method): Method {
  return { window, weighting, rule, scope, holdOut };
}

function HoldOutFields({ value, onChange }: { value: HoldOut | null; onChange(holdOut: HoldOut | null): void }) {
  return (
    <>
      <CheckField
        label={<Term name="holdOut">Hold out successes</Term>}
        checked={value !== null}
        onChange={(on) => onChange(on ? DEFAULT_HOLD_OUT : null)}
      />
      {value && (
        <>
          <NumberField
            label="Share"
            value={value.share}
            allowed={SHARE}
            onChange={(share) => onChange({ ...value, share })}
          />
          <NumberField
            label="Seed"
            value={value.seed}
            allowed={wholeFrom(0)}
            onChange={(seed) => onChange({ ...value, seed })}
          />
        </>
      )}
    </>
  );
}

interface Props {
  value: Method;
  canHoldOut: boolean;
  onChange(change: Partial<Method>): void;
}

export function MethodFields({ value: { window, weighting, rule, scope, holdOut }, canHoldOut, onChange }: Props) {
  return (
    <>
      <WindowField value={window} onChange={(window) => onChange({ window })} />
      <SelectField
        label="Weighting"
        term="weighting"
        value={weighting}
        options={WEIGHTINGS}
        onChange={(weighting) => onChange({ weighting })}
      />
      <SelectField label="Rule" term="rule" value={rule} options={RULES} onChange={(rule) => onChange({ rule })} />
      <SelectField
        label="Scope"
        term="scope"
        value={scope}
        options={SCOPES}
        onChange={(scope) => onChange({ scope })}
      />
      {canHoldOut && <HoldOutFields value={holdOut} onChange={(holdOut) => onChange({ holdOut })} />}
    </>
  );
}
