import { quote } from "../formats/refusal";
import { whyNotRegistered } from "../protocol/primary";
import { protocolOf } from "../protocol/settings-of";
import type { ProtocolStatus } from "../protocol/status";
import { comparison } from "../report/comparisons";
import { type PrimaryTest, verdictOf } from "../report/primary-test";
import { type Run, TIMER } from "../run/run";

/** Takes the status under the protocol's own settings. Only a registered test in a fair window gets a verdict. */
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
  const reason = whyNotRegistered(run, protocol, [monitor, against], status) ?? result?.caveat ?? null;
  return { ...primary, comparison: result, verdict: reason ? null : verdictOf(result, level), reason };
}
