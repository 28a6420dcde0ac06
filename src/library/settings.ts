import { checkSettings } from "../metrics/check-settings";
import type { Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import { settingsOf } from "../protocol/settings-of";
import type { Run } from "../run/run";
import { studySettings } from "../study/settings";
import type { Study } from "../study/study";

/** Settings that depart from a run's own, in the text form of flags and links. A null lifts a filter. */
export type Changes = [key: string, text: string | null][];

/** A filter replaces the one that a bundle was exported with. */
export function withChanges(own: Settings, changes: Changes): Settings {
  const has = (name: string): boolean => changes.some(([key]) => key === name);
  return settingsFromText(
    changes.filter((change): change is [string, string] => change[1] !== null),
    {
      ...own,
      tasks: has("task") ? [] : own.tasks,
      streams: has("stream") ? [] : own.streams,
    },
  );
}

export function runSettingsWith(run: Run, changes: Changes): Settings {
  const settings = withChanges(settingsOf(run), changes);
  checkSettings(run, settings);
  return settings;
}

export const studySettingsWith = (study: Study, changes: Changes): Settings =>
  withChanges(studySettings(study), changes);
