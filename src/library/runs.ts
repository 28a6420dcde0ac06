import { Refusal } from "../formats/refusal";
import { thresholdFile } from "../report/calibrate";
import { buildReport } from "../report/report";
import type { Report } from "../report/report-types";
import type { Run } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import { cautionsOf, listMonitors, onlyMonitor } from "./calibrate";
import { oneRunOf } from "./one-run";
import { changesIn, type Mapping, type SettingOptions } from "./options";
import { withSource } from "./reading";
import { asRefusedInput, type Noting } from "./refused-input";
import { type Changes, runSettingsWith } from "./settings";
import type { Source } from "./source";

/** A copy, since parts of it are cached and a caller may change what it gets. */
const reportOf = (run: Run, changes: Changes): Report =>
  structuredClone(buildReport(run, runSettingsWith(run, changes)));

export interface OpenRun {
  /** Reads nothing again, and reuses what these settings share with earlier ones. */
  report(settings?: SettingOptions): Report;
}

/** Reads and audits a run once, for reports under many settings. */
export function openRun(source: Source, mapping: Mapping = {}): Promise<OpenRun> {
  return withSource(source, mapping, async ({ files, reading, changes }) => {
    if (changes.length > 0)
      throw new Refusal({ message: "A run is opened with no settings.", remedy: "Pass them to its report." });
    const run = await oneRunOf(files, reading);
    return {
      report(settings = {}) {
        try {
          return reportOf(run, changesIn(settings));
        } catch (error) {
          throw asRefusedInput(error);
        }
      },
    };
  });
}

/** Ranking, false alarms and lead time, each beside the timer's: what `timertrap report --json` prints. */
export function report(source: Source, options: SettingOptions & Mapping = {}): Promise<Report> {
  return withSource(source, options, async ({ files, reading, changes }) =>
    reportOf(await oneRunOf(files, reading), changes),
  );
}

/** Sets a monitor's threshold on logged successes: the content of a threshold.json. */
export function calibrate(
  source: Source,
  { monitor, onNote, ...options }: SettingOptions & Mapping & Noting & { monitor?: string } = {},
): Promise<ThresholdFile> {
  return withSource(source, options, async ({ files, reading, changes }) => {
    const run = await oneRunOf(files, { ...reading, calibrating: true });
    const name = monitor ?? onlyMonitor(run);
    if (name === null)
      throw new Refusal({
        message: "The run has several monitors.",
        remedy: `Pass one as "monitor": ${listMonitors(run)}.`,
      });
    const settings = runSettingsWith(run, changes);
    const file = thresholdFile(run, settings, name);
    for (const caution of cautionsOf(run, settings, file)) onNote?.(caution);
    return file;
  });
}
