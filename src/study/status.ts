import { unique } from "../basics/arrays";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { settingChanges } from "../protocol/changes";
import { digestOf } from "../protocol/digest";
import { citationMismatches, whyNoProtocol } from "../protocol/mismatches";
import { someNames, unplanned } from "../protocol/names";
import type { Protocol } from "../protocol/schema";
import { protocolSettings } from "../protocol/settings-of";
import { type ProtocolStatus, protocolStatus, statedOf, statusOf } from "../protocol/status";
import { keyText } from "../run/episodes";
import { isInProgress } from "../run/in-progress";
import type { Run } from "../run/run";
import { benchmarkOf, layoutOf } from "./layout";
import { protocolOfPlan } from "./settings";
import { loneRunOf, type Study } from "./study";

function* offPlan(what: string, planned: string[], found: string[]): Iterable<string> {
  const { missing, extra } = unplanned(planned, found);
  if (missing.length > 0) yield `Planned ${what} are missing: ${someNames(missing)}.`;
  if (extra.length > 0) yield `There are ${what} that were not planned: ${someNames(extra)}.`;
}

/** Dropping or adding a seed, a candidate or a benchmark moves the figures as surely as a setting does. */
function* departures(study: Study, { study: planned }: Protocol): Iterable<string> {
  if (!planned) {
    yield 'The protocol has no "study", so it plans no benchmarks, methods or repeats.';
    return;
  }
  const { benchmarks, entriesOf } = layoutOf(study);
  yield* offPlan("benchmarks", planned.benchmarks, benchmarks);
  for (const benchmark of benchmarks.filter((name) => planned.benchmarks.includes(name))) {
    for (const { name, repeats = [], candidates = [] } of planned.methods) {
      const entries = entriesOf(benchmark, name);
      const cell = `${quote(name)} on ${quote(benchmark)}`;
      if (entries.length === 0) yield `There is no run of ${cell}.`;
      else yield* offPlan(`repeats of ${cell}`, repeats, unique(entries.flatMap(({ repeat }) => repeat ?? [])));
      for (const repeat of unique(entries.map((entry) => entry.repeat))) {
        const own = entries.filter((entry) => entry.repeat === repeat).flatMap(({ candidate }) => candidate ?? []);
        yield* offPlan(`candidates of ${cell}`, candidates, own);
      }
    }
  }
}

function* mismatchesOf(study: Study, protocol: Protocol | null, ofRuns: [string, ProtocolStatus][]): Iterable<string> {
  const { plan, refused } = study;
  if (!protocol) {
    yield whyNoProtocol("study", [...study.runs.values()]);
    return;
  }
  yield* citationMismatches("study", plan.protocol, protocol, plan.manifest);
  // Runs that inherit the citation would each repeat it.
  const cited = [...citationMismatches("run", plan.protocol, protocol, plan.manifest)];
  if (study.runs.size + refused.size === plan.runs.length) yield* departures(study, protocol);
  if (refused.size > 0) yield `Runs were refused: ${someNames([...refused.keys()].sort())}.`;
  if (plan.leftOut.length > 0) yield `study.json leaves out logs of its folder: ${someNames(plan.leftOut)}.`;
  yield* plan.manifest.exported?.notes ?? [];
  for (const [id, { digest, mismatches }] of ofRuns) {
    if (digest !== digestOf(plan.protocol)) yield `${id} has another protocol than the study.`;
    else yield* mismatches.filter((text) => !cited.includes(text)).map((text) => `${id}: ${text}`);
  }
}

/** As for a run. Every run is held to the study's protocol, and the table to its plan. */
export function studyStatus(study: Study, settings: Settings): ProtocolStatus {
  const lone = loneRunOf(study);
  if (lone) return protocolStatus(lone, settings);
  const { plan, runs } = study;
  const protocol = protocolOfPlan(plan);
  const locked = protocolSettings(protocol);
  const cites = plan.manifest.protocolDigest !== undefined;
  const open = plan.runs.filter(({ id }) => runs.has(id));
  const ofRuns = open.map(({ id }): [string, ProtocolStatus] => [id, protocolStatus(runs.get(id) as Run, locked)]);
  const mismatches = cites ? unique(mismatchesOf(study, protocol, ofRuns)) : [];
  const moved = [...settingChanges(locked, settings, undefined), ...ofRuns.flatMap(([, own]) => own.changes)];
  const changes = cites && protocol ? [...new Map(moved.map((change) => [change.what, change])).values()] : [];
  const planned = cites ? protocol?.study?.methods.map(({ name }) => name) : undefined;
  // The runs of a benchmark mostly share their rollouts, and a rollout is one exclusion.
  const exclusions = ofRuns.flatMap(([, own], r) =>
    own.exclusions.map((exclusion) => ({ ...exclusion, benchmark: benchmarkOf(open[r], study) })),
  );
  return {
    status: statusOf(cites, { mismatches, changes }, [...runs.values()].some(isInProgress)),
    ...statedOf(plan.protocol, protocol, plan.manifest),
    mismatches,
    changes,
    exclusions: [...new Map(exclusions.map((one) => [one.benchmark + keyText(one), one])).values()],
    unregisteredMonitors: planned ? layoutOf(study).methods.filter((name) => !planned.includes(name)) : [],
    leadExploratory: ofRuns.some(([, own]) => own.leadExploratory),
    leadReason: ofRuns.map(([, own]) => own.leadReason).find(Boolean) ?? null,
    settings: locked,
  };
}
