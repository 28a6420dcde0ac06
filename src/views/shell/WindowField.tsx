import { NAMED_WINDOWS, type RankingWindow } from "../../metrics/settings";
import { parseWindow } from "../../metrics/settings-text";
import { changeSettings } from "../../state/actions";
import { ask, attempt } from "../../state/ask";
import { useRun } from "../../state/store";
import { NumberField, SelectField } from "../shared/Fields";
import { timeLabel } from "../shared/time-label";

const KINDS = [...NAMED_WINDOWS, "fraction", "time"];

function setWindow(text: string): void {
  const window = parseWindow(text);
  if (window) changeSettings({ window });
}

/** A time starts at the earliest of the cutoffs in force, since no one value suits every run's unit. */
async function startTime(): Promise<void> {
  const { tasks } = await ask("summary");
  const earliest = Object.values(tasks).reduce((least, { cutoff }) => Math.min(least, cutoff ?? least), Infinity);
  setWindow(`time:${earliest < Infinity ? earliest : 10}`);
}

export function WindowField({ value }: { value: RankingWindow }) {
  const { timeUnit } = useRun();
  const [kind, amount] = value.split(":");
  const choose = (next: string): void => {
    if (next === "time") attempt(startTime);
    else setWindow(next === "fraction" ? "fraction:0.25" : next);
  };
  return (
    <>
      <SelectField label="Window" term="window" value={kind} options={KINDS} onChange={choose} />
      {amount !== undefined && (
        <NumberField
          label={kind === "time" ? timeLabel("Up to", timeUnit) : "Of the longest"}
          value={Number(amount)}
          accepts={(typed) => parseWindow(`${kind}:${typed}`) !== null}
          onChange={(typed) => setWindow(`${kind}:${typed}`)}
        />
      )}
    </>
  );
}
