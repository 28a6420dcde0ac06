import { checkSettings } from "../metrics/check-settings";
import type { Settings } from "../metrics/settings";
import { SETTING_KEYS, type SettingKey, settingsFromText } from "../metrics/settings-text";
import { settingsOf } from "../protocol/settings-of";
import type { Run } from "../run/run";
import { type Call, hasFlag } from "./call";

/** A filter replaces the one that a bundle was exported with. */
export function withFlags(own: Settings, call: Call): Settings {
  return settingsFromText(
    call.flags.filter(([name]) => SETTING_KEYS.includes(name as SettingKey)),
    { ...own, tasks: hasFlag(call, "task") ? [] : own.tasks, streams: hasFlag(call, "stream") ? [] : own.streams },
  );
}

/** The run's own settings, then the flags. */
export function settingsFor(run: Run, call: Call): Settings {
  const settings = withFlags(settingsOf(run), call);
  checkSettings(run, settings);
  return settings;
}
