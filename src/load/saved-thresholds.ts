import { quote, Refusal } from "../formats/refusal";
import { canonicalJson } from "../protocol/digest";
import { TEST } from "../run/episodes";
import { PROTOCOL_FILE } from "../run/manifest";
import { type Notice, warning } from "../run/notice";
import type { Run } from "../run/run";
import { isBand, misfitsOf, type ThresholdFile, thresholdsInProtocol } from "../run/threshold-file";
import type { SavedThreshold } from "./files/threshold-files";

/** A threshold with the path of the file that holds it. */
type Placed = [path: string, saved: ThresholdFile];

function* unitUnstated(saved: ThresholdFile, run: Run): Iterable<Notice> {
  const { monitor, timeUnit } = saved;
  if (!isBand(saved) || timeUnit === run.manifest.timeUnit) return;
  const stated = timeUnit ? "its file" : "the run";
  const message = `The saved band of ${quote(monitor.name)} varies with time, and only ${stated} states a unit. Check that both count in ${timeUnit ?? run.manifest.timeUnit}.`;
  yield { ...warning("threshold-unit", message), monitor: monitor.name };
}

/**
 * Gives each monitor its saved threshold. The protocol's come first, and once it is locked they alone count: a file
 * that turns up later must not move a registered figure.
 */
export function withSavedThresholds(run: Run, files: SavedThreshold[]): Run {
  const stated = thresholdsInProtocol(run.protocol);
  const isLocked = Object(run.protocol).lockedAt !== undefined;
  const placed = stated.map((saved): Placed => [PROTOCOL_FILE, saved]);
  const notices: Notice[] = [];
  for (const { file, saved } of files) {
    const own = stated.find(({ monitor }) => monitor.name === saved.monitor.name);
    if (!own && !isLocked) placed.push([file.path, saved]);
    else if (!own || canonicalJson(own) !== canonicalJson(saved)) {
      const why = own ? `holds another threshold for ${quote(saved.monitor.name)}` : "was locked without it";
      notices.push(warning("threshold-unused", `${file.path} is not used: the protocol ${why}.`));
    }
  }
  const { taskNames, task, split } = run.episodes;
  const tested = placed.length > 0 ? new Set(task.filter((_, e) => split[e] === TEST)) : new Set();
  const use = {
    monitors: run.monitors.map(({ definition }) => definition),
    timeUnit: run.manifest.timeUnit,
    tasks: taskNames.filter((_, t) => tested.has(t)),
  };
  const problems = placed.flatMap(([path, saved]) => [...misfitsOf(path, saved, use)]);
  if (problems.length > 0) throw new Refusal(problems);
  return {
    ...run,
    monitors: run.monitors.map((monitor) => {
      const [, saved] = placed.find(([, own]) => own.monitor.name === monitor.name) ?? [];
      return saved ? { ...monitor, saved } : monitor;
    }),
    notices: [...run.notices, ...notices, ...placed.flatMap(([, saved]) => [...unitUnstated(saved, run)])],
  };
}
