// Runs that stand together in the table, and yet are not read alike.

import { groupBy, listSome, unique } from "../basics/arrays";
import { quote } from "../formats/refusal";
import { settingChanges } from "../protocol/changes";
import { ownSettings, protocolSettings } from "../protocol/settings-of";
import { PROTOCOL_FILE } from "../run/manifest";
import { type Notice, warning } from "../run/notice";
import { describeTransform } from "../run/reading-words";
import type { Monitor, Run } from "../run/run";
import { type Entry, layoutOf } from "./layout";
import { protocolOfPlan } from "./settings";
import { loneRunOf, type Study } from "./study";

const unitsOf = (runs: Run[]): string[] => unique(runs.flatMap(({ manifest }) => manifest.timeUnit ?? []));

/** Their times can be averaged and compared, as far as they state a unit. */
export const shareUnit = (runs: Run[]): boolean => unitsOf(runs).length < 2;

export const unitOf = (runs: Run[]): string | null => (shareUnit(runs) ? (unitsOf(runs)[0] ?? null) : null);

function readingOf({ runs }: Study, { run, monitor }: Entry): string {
  const { definition } = (runs.get(run) as Run).monitors.find(({ name }) => name === monitor) as Monitor;
  return `${describeTransform(definition.transform)}, ${definition.direction === "lower" ? "low" : "high"} means failure`;
}

/** All runs share the study's settings, whatever a protocol in a run's own folder says. */
function* overruled(study: Study): Iterable<Notice> {
  if (loneRunOf(study)) return;
  const shared = protocolSettings(protocolOfPlan(study.plan));
  const ids = [...study.runs]
    .filter(
      ([, run]) => run.protocol !== null && settingChanges(ownSettings(run), shared, run.manifest.timeUnit).length > 0,
    )
    .map(([id]) => id);
  if (ids.length === 0) return;
  const message = `The protocol of ${listSome(ids, 3)} has other settings than the study, and they do not apply here. A ${PROTOCOL_FILE} at the top sets those of all runs.`;
  yield warning("unlike-protocols", message);
}

export function* unlikeRuns(study: Study, methods: string[]): Iterable<Notice> {
  yield* overruled(study);
  const { benchmarks, entriesOf } = layoutOf(study);
  for (const benchmark of benchmarks) {
    const entries = methods.flatMap((method) => entriesOf(benchmark, method));
    const units = unitsOf(entries.map(({ run }) => study.runs.get(run) as Run));
    if (units.length < 2) continue;
    const message = `The runs of ${quote(benchmark)} count time in different units (${listSome(units.map(quote), 4)}), so their times cannot be compared.`;
    yield warning("unlike-units", message);
  }
  for (const method of methods) {
    // Candidates may differ in just this.
    const entries = benchmarks.flatMap((benchmark) => entriesOf(benchmark, method));
    const [readings] = [...groupBy(entries, ({ candidate }) => candidate).values()]
      .map((alike) => [...groupBy(alike, (entry) => readingOf(study, entry))])
      .filter(({ length }) => length > 1);
    if (!readings) continue;
    const ways = readings.map(([reading, [{ run }]]) => `${run} (${reading})`).join(" and ");
    yield warning("unlike-monitors", `${quote(method)} is read differently in ${ways}. Check their run.json.`);
  }
}
