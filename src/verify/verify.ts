import { checkSettings } from "../metrics/check-settings";
import { ownSettings } from "../protocol/settings-of";
import { type ProtocolStatus, protocolStatus } from "../protocol/status";
import { primaryTest } from "../report/primary-of-run";
import { describeTest, type PrimaryTest } from "../report/primary-test";
import type { ReportNotice } from "../report/report-types";
import { buildOverview } from "../report/summary";
import type { Run } from "../run/run";
import { type CheckedClaim, checkClaims } from "./claims";

/** Everything here is under the protocol's own settings, whatever the view's. */
export interface Verification {
  protocol: ProtocolStatus;
  primary: PrimaryTest | null;
  claims: CheckedClaim[];
  /** What qualifies those figures. */
  notices: ReportNotice[];
}

export function verifyRun(run: Run): Verification {
  const protocol = protocolStatus(run, ownSettings(run));
  checkSettings(run, protocol.settings);
  const notices = buildOverview(run, protocol.settings).notices.filter(
    ({ level, code }) => level === "warning" || code === "clusters" || code === "older-lock",
  );
  return { protocol, primary: primaryTest(run), claims: checkClaims(run, protocol.settings), notices };
}

/** The primary test and its outcome in a sentence or two; null where the protocol names none. */
export function describePrimaryTest(run: Run): string | null {
  const test = primaryTest(run);
  return test && describeTest(test);
}
