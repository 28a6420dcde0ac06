import { NAMED_WINDOWS, type RankingWindow } from "../../metrics/settings";
import { parseWindow } from "../../metrics/settings-text";
import { ask, attempt } from "../../state/ask";
import { useStore } from "../../state/store";
import { NumberField, SelectField } from "./Fields";
import { timeLabel } from "./time-label";

const KINDS = [...NAMED_WINDOWS, "fraction", "time"];

/** A time starts at the earliest of the cutoffs in force, since no one value suits every run's unit. */
async function startingTime(): Promise<number> {
  const tasks = useStore.getState().run ? Object.values((await ask("summary")).tasks) : [];
  const earliest = tasks.reduce((least, { cutoff }) => Math.min(least, cutoff ?? least), Infinity);
  return earliest < Infinity ? earliest : 10;
}

export function WindowField({ value, onChange }: { value: RankingWindow; onChange(window: RankingWindow): void }) {
  const timeUnit = useStore((state) => state.run?.timeUnit);
  const [kind, amount] = value.split(":");
  const set = (text: string): void => onChange(parseWindow(text) ?? value);
  const choose = (next: string): void => {
    if (next === "time") attempt(async () => set(`time:${await startingTime()}`));
    else set(next === "fraction" ? "fraction:0.25" : next);
  };
  return (
    <>
      <SelectField label="Window" term="window" value={kind} options={KINDS} onChange={choose} />
      {amount !== undefined && (
        <NumberField
          label={kind === "time" ? timeLabel("Up to", timeUnit) : "Of the longest"}
          value={Number(amount)}
          accepts={(typed) => parseWindow(`${kind}:${typed}`) !== null}
          onChange={(typed) => set(`${kind}:${typed}`)}
        />
      )}
    </>
  );
}
