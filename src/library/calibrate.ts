import { listSome } from "../basics/arrays";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { type Run, TIMER } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";

const LISTED_MONITORS = 12;

/** Null where there is a choice. */
export const onlyMonitor = ({ monitors }: Run): string | null =>
  monitors.length < 2 ? (monitors[0]?.name ?? TIMER) : null;

export const listMonitors = ({ monitors }: Run): string =>
  listSome(
    monitors.map(({ name }) => quote(name)),
    LISTED_MONITORS,
  );

/** What was asked for or found that the file does not show. */
export function cautionsOf({ notices, manifest }: Run, settings: Settings, file: ThresholdFile): string[] {
  const filtered = settings.streams.length > 0 || (settings.tasks.length > 0 && !file.tasks);
  return [
    ...notices
      .filter(({ level, monitor = file.monitor.name }) => level === "warning" && monitor === file.monitor.name)
      .map(({ message }) => `Warning: ${message}`),
    ...(filtered ? ["Note: a filter moves no threshold. To leave episodes out, name only the other files."] : []),
    ...(manifest.origin === "simulated" ? ["Note: the run is simulated."] : []),
  ];
}
