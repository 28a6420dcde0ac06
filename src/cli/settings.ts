import { runSettingsWith } from "../library/settings";
import type { Settings } from "../metrics/settings";
import { SETTING_KEYS, type SettingKey } from "../metrics/settings-text";
import type { Run } from "../run/run";
import type { Call } from "./call";

export const changesOf = ({ flags }: Call): Call["flags"] =>
  flags.filter(([name]) => SETTING_KEYS.includes(name as SettingKey));

/** The run's own settings, then the flags. */
export const settingsFor = (run: Run, call: Call): Settings => runSettingsWith(run, changesOf(call));
