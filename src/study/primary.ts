import { createCache } from "../metrics/cache";
import type { Settings } from "../metrics/settings";
import { registeredMonitor, whyNotRegistered } from "../protocol/primary";
import type { Protocol } from "../protocol/schema";
import { protocolSettings } from "../protocol/settings-of";
import { primaryTest } from "../report/primary-of-run";
import { judged, type PrimaryTest, type TestOutcome, untested } from "../report/primary-test";
import { withExcluded } from "../run/excluded";
import { isInProgress, NO_VERDICT_YET } from "../run/in-progress";
import type { Run } from "../run/run";
import { duelOf, outcomeOf } from "./duel";
import { layoutOf } from "./layout";
import { protocolOfPlan } from "./settings";
import { studyStatus } from "./status";
import { loneRunOf, type Study } from "./study";

/** Why a test of these methods does not count as fixed in advance, under these settings; null if it does. */
function whyNotFixed(study: Study, protocol: Protocol, methods: string[], settings: Settings): string | null {
  if (study.runs.size + study.refused.size < study.plan.runs.length) return "Some runs have yet to be read.";
  const { status } = studyStatus(study, settings);
  if (status === "mismatch") return "The study does not agree with its protocol.";
  if (status === "unregistered") return "The study does not cite this protocol, so the test was not registered.";
  const { benchmarks, entriesOf } = layoutOf(study);
  const entries = benchmarks.flatMap((benchmark) => methods.flatMap((method) => entriesOf(benchmark, method)));
  const reasons = entries.map(({ run, monitor }) =>
    whyNotRegistered(study.runs.get(run) as Run, protocol, [monitor], status),
  );
  return reasons.find((reason) => reason !== null) ?? null;
}

const wholes = createCache<Study | null>(1);

/** The study with its excluded episodes counted. Null unless one of them has a log. */
const wholeOf = (study: Study): Study | null =>
  wholes(study, "", () =>
    [...study.runs.values()].some((run) => withExcluded(run) !== run)
      ? { ...study, runs: new Map([...study.runs].map(([id, run]) => [id, withExcluded(run)])) }
      : null,
  );

/** The mean difference over the benchmarks, under the protocol's own settings. Null where the protocol names none. */
export function studyPrimaryTest(study: Study): PrimaryTest | null {
  const lone = loneRunOf(study);
  if (lone) return primaryTest(lone);
  const protocol = protocolOfPlan(study.plan);
  if (!protocol?.study?.primary) return null;
  const { method: first, against: second, level } = protocol.study.primary;
  const test = { monitor: first, against: second, measure: "ranking", level } as const;
  if ([...study.runs.values()].some(isInProgress)) return { ...test, ...untested(NO_VERDICT_YET), withExcluded: null };
  const settings = protocolSettings(protocol);
  const unfixed = whyNotFixed(study, protocol, [first, second], settings);
  const outcomeIn = (own: Study): TestOutcome => {
    const duels = layoutOf(own).benchmarks.map((benchmark) => duelOf(own, settings, { first, second }, benchmark));
    const comparison = outcomeOf(duels);
    const reason = unfixed ?? comparison?.caveat ?? duels.find((duel) => duel.reason)?.reason ?? null;
    return judged({ comparison }, level, reason);
  };
  const whole = wholeOf(study);
  return { ...test, ...outcomeIn(study), withExcluded: whole && outcomeIn(whole) };
}

/** The method whose comparison with `second`, under these settings, is the registered primary test. */
export function registeredAgainst(study: Study, settings: Settings, second: string): string | null {
  const lone = loneRunOf(study);
  if (lone) return registeredMonitor(lone, settings, second);
  const protocol = protocolOfPlan(study.plan);
  const primary = protocol?.study?.primary;
  if (!protocol || primary?.against !== second) return null;
  const { window, weighting, tasks, streams } = settings;
  const ranking = { ...protocolSettings(protocol), window, weighting, tasks, streams };
  return whyNotFixed(study, protocol, [primary.method, second], ranking) === null ? primary.method : null;
}
