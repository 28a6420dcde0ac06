import { quote } from "../formats/refusal";
import { type AlarmPolicy, alarmPolicy } from "../metrics/alarm-policy";
import { cohortOf } from "../metrics/cohort";
import { onsetsOf } from "../metrics/lead";
import { raceBetween } from "../metrics/race";
import { monitorNamesOf } from "../metrics/scorer";
import { thresholdSetOf } from "../metrics/threshold-set";
import { whyNotRegistered } from "../protocol/primary";
import { ownSettings, protocolOf } from "../protocol/settings-of";
import { type ProtocolStatus, protocolStatus } from "../protocol/status";
import { withExcluded } from "../run/excluded";
import { isInProgress, NO_VERDICT_YET } from "../run/in-progress";
import type { Run } from "../run/run";
import { successesNeeded } from "./alarms";
import { comparison } from "./comparisons";
import { judged, type PrimaryTest, type TestOutcome, untested } from "./primary-test";

type Named = Pick<PrimaryTest, "monitor" | "against" | "measure" | "level">;

/** A longer lead is an earlier alarm in a failure with an onset, so both measures are one race. */
function raceOutcome(run: Run, test: Named, status: ProtocolStatus, reason: string | null): TestOutcome {
  const { settings, leadReason } = status;
  const [cohort, set] = [cohortOf(run, settings), thresholdSetOf(run, settings)];
  const policies: [AlarmPolicy, AlarmPolicy] = [
    alarmPolicy(run, settings, test.monitor),
    alarmPolicy(run, settings, test.against),
  ];
  const unset = policies.find(
    ({ scorer, hasThreshold }) => scorer.monitor && cohort.tasks.some(({ index }) => !hasThreshold(index)),
  );
  if (unset) return untested(reason ?? successesNeeded(unset, settings, set));
  const onset = test.measure === "lead" ? onsetsOf(run, settings).time : null;
  const race = raceBetween(policies, cohort, set.heldOut, (e) => !onset || !Number.isNaN(onset[e]));
  const exploratory = onset && leadReason && `Lead time is exploratory, since ${leadReason}.`;
  return judged({ race }, test.level, reason ?? (exploratory || null));
}

function outcomeOf(run: Run, test: Named, status: ProtocolStatus, reason: string | null): TestOutcome {
  if (test.measure !== "ranking") return raceOutcome(run, test, status, reason);
  const result = comparison(run, status.settings, test.monitor, test.against);
  return judged({ comparison: result }, test.level, reason ?? result?.caveat ?? null);
}

/** Under the protocol's own settings. Only a registered test in a fair window gets a verdict. */
export function primaryTest(run: Run): PrimaryTest | null {
  const protocol = protocolOf(run);
  if (!protocol?.primary) return null;
  const test = { ...protocol.primary, measure: protocol.primary.measure ?? "ranking" };
  const names = [test.monitor, test.against];
  const absent = names.find((name) => !monitorNamesOf(run).includes(name));
  if (absent !== undefined || isInProgress(run)) {
    const reason = absent === undefined ? NO_VERDICT_YET : `The run has no monitor ${quote(absent)}.`;
    return { ...test, ...untested(reason), withExcluded: null };
  }
  const status = protocolStatus(run, ownSettings(run));
  const reason = whyNotRegistered(run, protocol, names, status.status);
  const whole = withExcluded(run);
  return {
    ...test,
    ...outcomeOf(run, test, status, reason),
    withExcluded: whole === run ? null : outcomeOf(whole, test, status, reason),
  };
}
