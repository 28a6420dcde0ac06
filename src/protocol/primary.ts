import { quote } from "../formats/refusal";
import type { AlarmSettings, Filters, RankingSettings, Settings } from "../metrics/settings";
import { NO_VERDICT_YET } from "../run/in-progress";
import { type Run, TIMER } from "../run/run";
import { monitorChanges } from "./changes";
import type { Measure, Protocol } from "./schema";
import { ownSettings, protocolOf } from "./settings-of";
import { protocolStatus, type Status } from "./status";

/** Whether the lock names the monitor without defining it, and run.json defines it with more than the defaults. */
function definedAfterLock(name: string, protocol: Protocol, { manifest }: Run): boolean {
  const defines = ({ monitors = [] }: Pick<Protocol, "monitors">): boolean => monitors.some((own) => own.name === name);
  if (defines(protocol) || !defines(manifest)) return false;
  return monitorChanges({ ...protocol, monitors: [{ name }] }, manifest).length > 0;
}

/** Why a test of these monitors does not count as fixed in advance; null if it does. */
export function whyNotRegistered(run: Run, protocol: Protocol, monitors: string[], status: Status): string | null {
  const unfixed = monitors.find((name) => definedAfterLock(name, protocol, run));
  return {
    registered:
      unfixed === undefined
        ? null
        : `The lock does not define ${quote(unfixed)}, so run.json could have chosen its definition after the test data was seen.`,
    exploratory: "The logs are being read otherwise than the lock says.",
    "in progress": NO_VERDICT_YET,
    mismatch: "The run does not agree with its protocol.",
    unregistered: "The run does not cite this protocol, so the test was not registered.",
  }[status];
}

/** The primary test, if it is of that measure against that rival, and stays registered with `used` in force. */
function registeredTest(run: Run, measure: Measure, against: string, used: Partial<Settings>): Protocol["primary"] {
  const protocol = protocolOf(run);
  const primary = protocol?.primary;
  if (!protocol || primary?.against !== against || (primary.measure ?? "ranking") !== measure) return undefined;
  const { status } = protocolStatus(run, { ...ownSettings(run), ...used });
  return whyNotRegistered(run, protocol, [primary.monitor, against], status) === null ? primary : undefined;
}

/** The monitor whose ranking against `against`, under these settings, is the registered primary test. */
export function registeredMonitor(run: Run, settings: RankingSettings, against: string): string | null {
  const { window, weighting, tasks, streams } = settings;
  return registeredTest(run, "ranking", against, { window, weighting, tasks, streams })?.monitor ?? null;
}

/** The level of the primary test, if that is this monitor's alarm timing against the timer's under these settings. */
export function registeredTiming(run: Run, settings: Filters & AlarmSettings, monitor: string): number | null {
  const { alpha, rule, scope, holdOut, thresholds, tasks, streams } = settings;
  const test = registeredTest(run, "timing", TIMER, { alpha, rule, scope, holdOut, thresholds, tasks, streams });
  return test?.monitor === monitor ? test.level : null;
}
