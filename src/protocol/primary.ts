import { quote } from "../formats/refusal";
import type { RankingSettings } from "../metrics/settings";
import type { Run } from "../run/run";
import { monitorChanges } from "./changes";
import type { Protocol } from "./schema";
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
    mismatch: "The run does not agree with its protocol.",
    unregistered: "The run does not cite this protocol, so the test was not registered.",
  }[status];
}

/** The monitor whose comparison with `against`, under these settings, is the registered primary test. */
export function registeredMonitor(run: Run, settings: RankingSettings, against: string): string | null {
  const protocol = protocolOf(run);
  if (protocol?.primary?.against !== against) return null;
  const { monitor } = protocol.primary;
  const { window, weighting, tasks, streams } = settings;
  const { status } = protocolStatus(run, { ...ownSettings(run), window, weighting, tasks, streams });
  return whyNotRegistered(run, protocol, [monitor, against], status) === null ? monitor : null;
}
