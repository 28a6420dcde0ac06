import { quote } from "../formats/refusal";
import { monitorChanges } from "../protocol/changes";
import type { Protocol } from "../protocol/schema";
import { protocolOf } from "../protocol/settings-of";
import type { ProtocolStatus } from "../protocol/status";
import { comparison } from "../report/rankings";
import type { ComparisonReport } from "../report/report-types";
import { type Run, TIMER } from "../run/run";

export type Verdict = "better" | "worse" | "no difference shown" | "too few episodes";

export interface PrimaryTest {
  monitor: string;
  against: string;
  level: number;
  comparison: ComparisonReport | null;
  verdict: Verdict | null;
  /** Why there is no verdict. */
  reason: string | null;
}

export function verdictOf(result: Pick<ComparisonReport, "difference" | "p"> | null, level: number): Verdict {
  if (result === null || result.p === null) return "too few episodes";
  if (result.p >= level) return "no difference shown";
  return result.difference > 0 ? "better" : "worse";
}

/** Whether the lock names the monitor without defining it, and run.json defines it with more than the defaults. */
function definedAfterLock(name: string, protocol: Protocol, { manifest }: Run): boolean {
  const defines = ({ monitors = [] }: Pick<Protocol, "monitors">): boolean => monitors.some((own) => own.name === name);
  if (defines(protocol) || !defines(manifest)) return false;
  return monitorChanges({ ...protocol, monitors: [{ name }] }, manifest).length > 0;
}

/** Takes the status under the protocol's own settings. Only a test that was registered gets a verdict. */
export function primaryTest(run: Run, { status, settings }: ProtocolStatus): PrimaryTest | null {
  const protocol = protocolOf(run);
  if (!protocol?.primary) return null;
  const { primary } = protocol;
  const { monitor, against, level } = primary;
  const absent = [monitor, against].find((name) => name !== TIMER && !run.monitors.some((own) => own.name === name));
  if (absent !== undefined) {
    return { ...primary, comparison: null, verdict: null, reason: `The run has no monitor ${quote(absent)}.` };
  }
  const result = comparison(run, settings, monitor, against);
  const unfixed = [monitor, against].find((name) => definedAfterLock(name, protocol, run));
  const reason = {
    registered:
      unfixed === undefined
        ? null
        : `The lock does not define ${quote(unfixed)}, so run.json could have chosen its definition after the test data was seen.`,
    exploratory: "The logs are being read otherwise than the lock says.",
    mismatch: "The run does not agree with its protocol.",
    unregistered: "The run does not cite this protocol, so the test was not registered.",
  }[status];
  return { ...primary, comparison: result, verdict: reason ? null : verdictOf(result, level), reason };
}
