import { NAMED_WINDOWS, type RankingWindow } from "../../metrics/settings";
import { parseWindow } from "../../metrics/settings-text";
import { withUnit } from "../../report/format";
import { useStore, useWorkspace } from "../../state/context";
import type { Workspace } from "../../state/workspace";
import { NumberField, SelectField } from "./Fields";
import { between } from "./NumberInput";

const KINDS = [...NAMED_WINDOWS, "fraction", "time"];
const FRACTION = { test: (share: number) => share > 0 && share <= 1, wording: "a share above 0 and up to 1" };

/** A time starts at the earliest of the cutoffs in force, since no one value suits every run's unit. */
async function startingTime({ state, ask }: Workspace): Promise<number> {
  const tasks = state.run ? Object.values((await ask("overview")).tasks) : [];
  const earliest = tasks.reduce((least, { cutoff }) => Math.min(least, cutoff ?? least), Infinity);
  return earliest < Infinity ? earliest : 10;
}

export function WindowField({ value, onChange }: { value: RankingWindow; onChange(window: RankingWindow): void }) {
  const workspace = useWorkspace();
  const timeUnit = useStore((state) => state.run?.timeUnit);
  const [kind, amount] = value.split(":");
  const set = (text: string): void => onChange(parseWindow(text) ?? value);
  const choose = (next: string): void => {
    if (next === "time") workspace.attempt(async () => set(`time:${await startingTime(workspace)}`));
    else set(next === "fraction" ? "fraction:0.25" : next);
  };
  return (
    <>
      <SelectField label="Window" term="window" value={kind} options={KINDS} onChange={choose} />
      {amount !== undefined && (
        <NumberField
          label={kind === "time" ? withUnit("Up to", timeUnit) : "Of the longest"}
          value={Number(amount)}
          allowed={kind === "time" ? between(0) : FRACTION}
          onChange={(typed) => set(`${kind}:${typed}`)}
        />
      )}
    </>
  );
}
