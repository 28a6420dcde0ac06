import type { Settings } from "../metrics/settings";
import { registeredMonitor, whyNotRegistered } from "../protocol/primary";
import type { Protocol } from "../protocol/schema";
import { protocolSettings } from "../protocol/settings-of";
import { type PrimaryTest, verdictOf } from "../report/primary-test";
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

/** The mean difference over the benchmarks, under the protocol's own settings. Null where the protocol names none. */
export function studyPrimaryTest(study: Study): PrimaryTest | null {
  const protocol = protocolOfPlan(study.plan);
  if (!protocol?.study?.primary) return null;
  const { method: first, against: second, level } = protocol.study.primary;
  const settings = protocolSettings(protocol);
  const duels = layoutOf(study).benchmarks.map((benchmark) => duelOf(study, settings, { first, second }, benchmark));
  const comparison = outcomeOf(duels);
  const reason =
    whyNotFixed(study, protocol, [first, second], settings) ??
    comparison?.caveat ??
    duels.find((duel) => duel.reason)?.reason ??
    null;
  return {
    monitor: first,
    against: second,
    level,
    comparison,
    verdict: reason ? null : verdictOf(comparison, level),
    reason,
  };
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
