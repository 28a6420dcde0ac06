import { quote, Refusal } from "../formats/refusal";
import { DEFAULT_SETTINGS, type HoldOut, type Settings } from "../metrics/settings";
import { settingsToText } from "../metrics/settings-text";
import { type Manifest, type MonitorDefinition, manifestSchema } from "../run/manifest";
import type { Changes } from "./settings";

/** What departs from the run's own settings, under the names that a report's `settings` has. */
export interface SettingOptions extends Partial<Omit<Settings, "holdOut" | "onsets">> {
  /** With no calibration split, the share of successes that sets the thresholds. */
  holdOut?: number | HoldOut | null;
  onsets?: Partial<Settings["onsets"]>;
}

/** These keys of run.json record what `start` and `export` did, and are no caller's to choose. */
const RECORDED = [
  "$schema",
  "format",
  "protocolDigest",
  "openedAt",
  "calibrationEpisodes",
  "tidiedFrom",
  "exported",
] as const;

/** Keys of run.json. Each replaces the run's own, but `columns` only for the roles that it names. */
export interface Mapping extends Omit<Manifest, (typeof RECORDED)[number] | "monitors"> {
  /** A name alone is a column that says "will fail" when it is high. */
  monitors?: (string | MonitorDefinition)[];
}

const one =
  (key: string) =>
  (value: unknown): Changes => [[key, String(value)]];
const each =
  (key: string) =>
  (names: unknown): Changes => [[key, null], ...[names].flat().flatMap(one(key))];
const assigned =
  (key: string) =>
  (values: unknown): Changes =>
    typeof values === "object" && values !== null
      ? Object.entries(values).map(([name, value]) => [key, `${name}=${value ?? "default"}`])
      : one(key)(values);

/** Options go through the text form of flags and links, and so meet the same checks. */
const AS_CHANGES: { [Key in keyof Required<SettingOptions>]: (value: Required<SettingOptions>[Key]) => Changes } = {
  window: one("window"),
  weighting: one("weighting"),
  alpha: one("alpha"),
  rule: one("rule"),
  scope: one("scope"),
  holdOut: (value) =>
    one("hold-out")(value && typeof value === "object" ? `${value.share}:${value.seed ?? 0}` : (value ?? "none")),
  thresholds: assigned("threshold"),
  tasks: each("task"),
  streams: each("stream"),
  onsets: assigned("onset-limit"),
  onsetEdits: (onsetEdits) =>
    settingsToText({ ...DEFAULT_SETTINGS, onsetEdits }).filter(([key]) => key === "onset-edit"),
};

const MAPPING_KEYS = Object.keys(manifestSchema.shape).filter((key) => !RECORDED.some((own) => own === key));

/** A misspelt option that was passed over would give figures for other settings than those asked for. */
function given(options: object, known: string[]): [string, never][] {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  const unknown = entries.find(([key]) => !known.includes(key));
  if (!unknown) return entries as [string, never][];
  throw new Refusal({ message: `There is no option ${quote(unknown[0])} here.`, remedy: `Give ${known.join(", ")}.` });
}

export const changesIn = (settings: SettingOptions): Changes =>
  given(settings, Object.keys(AS_CHANGES)).flatMap(([key, value]) => AS_CHANGES[key as keyof SettingOptions](value));

function manifestKeysIn({ monitors, ...others }: Mapping): Partial<Manifest> {
  if (monitors === undefined) return others;
  return { ...others, monitors: [monitors].flat().map((own) => (typeof own === "string" ? { name: own } : own)) };
}

export function sortOptions(options: SettingOptions & Mapping): { changes: Changes; mapping: Partial<Manifest> } {
  const entries = given(options, [...Object.keys(AS_CHANGES), ...MAPPING_KEYS]);
  const part = (isSetting: boolean): object =>
    Object.fromEntries(entries.filter(([key]) => key in AS_CHANGES === isSetting));
  return { changes: changesIn(part(true)), mapping: manifestKeysIn(part(false)) };
}
