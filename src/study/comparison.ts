import { compareNames, groupBy, listSome, mean, unique } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import type { Repeats } from "../metrics/spread";
import { contrastOf } from "../metrics/uncertainty";
import { adjust, LEVEL } from "../report/comparisons";
import { warning } from "../run/notice";
import { TIMER } from "../run/run";
import { alarmsIn, cellOf } from "./cell";
import type {
  BenchmarkComparison,
  DifferenceRow,
  MethodComparison,
  TaskDifference,
  TwoMethods,
} from "./comparison-types";
import { headToHead } from "./disagreements";
import { type Duel, duelOf, type Outcome, outcomeOf, pairsOf } from "./duel";
import { headingOf } from "./heading";
import { layoutOf } from "./layout";
import { registeredAgainst } from "./primary";
import type { Study } from "./study";
import { unitOf } from "./unlike-runs";

/** A task's p allows for the number of tasks. Only the repeats that rank a task take part in it. */
function taskRows(duel: Duel, { weighting }: Settings): TaskDifference[] {
  if (!duel.ranked) return [];
  const { placed } = duel.ranked;
  const names = unique(placed[0].flat().map(({ name }) => name)).sort(compareNames);
  const byName = placed.map((repeats) => groupBy(repeats.flat(), ({ name }) => name));
  const rows = names.flatMap((task) => {
    const [first, second] = byName.map((side): Repeats => (side.get(task) ?? []).map((own) => [own]));
    if (second.length === 0) return [];
    const count = (outcome: "failures" | "successes"): number => mean(first.map(([own]) => own[outcome].length));
    const outcome = outcomeOf([duel], [contrastOf(first, second, weighting, duel.pairing)]) as Outcome;
    return [{ task, failures: count("failures"), successes: count("successes"), ...outcome }];
  });
  return names.length > 1 ? adjust(rows) : [];
}

function checkMethods(study: Study, { first, second }: TwoMethods): void {
  const known = [...layoutOf(study).methods, TIMER];
  const remedy = `Choose two of ${listSome(known.map(quote), 12)}.`;
  const unknown = [first, second].find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Refusal({ message: `There is no method ${quote(unknown)}.`, remedy });
  if (first === second) throw new Refusal({ message: `${quote(first)} cannot be compared with itself.`, remedy });
}

/** Its p allows for every method that could be held against the second, so trying them in turn gains nothing. */
function rowAmong(
  outcomes: Map<string, Outcome | null>,
  first: string,
  registered: string | null,
): DifferenceRow | null {
  const tested = [...outcomes].flatMap(([method, outcome]) => (outcome ? [{ method, outcome }] : []));
  const at = (name: string | null): number => tested.findIndex(({ method }) => method === name);
  return (
    adjust(
      tested.map(({ outcome }) => outcome),
      at(registered),
    )[at(first)] ?? null
  );
}

function gaps(duels: Duel[], methods: string[]) {
  return duels.flatMap(({ benchmark, missing, sides }) =>
    methods.flatMap((method, side) =>
      missing[side].length > 0 && sides[side].length > 0
        ? [warning("missing", `${quote(method)} on ${quote(benchmark)} lacks ${listSome(missing[side], 6)}.`)]
        : [],
    ),
  );
}

/** Two methods over the study's benchmarks. A single run is a study of one, by `studyOfRun`. */
export function compareMethods(study: Study, settings: Settings, chosen: TwoMethods): MethodComparison {
  checkMethods(study, chosen);
  const { first, second } = chosen;
  const heading = headingOf(study, settings, [first, second]);
  const { benchmarkNames, methodNames } = heading;
  const rivals = methodNames.filter((name) => name !== second);
  const all = new Map(
    rivals.map((name) => [
      name,
      benchmarkNames.map((benchmark) => duelOf(study, settings, { first: name, second }, benchmark)),
    ]),
  );
  const rowOver = (pick: (duels: Duel[]) => Duel[], registered: string | null): DifferenceRow | null =>
    rowAmong(new Map([...all].map(([name, own]) => [name, outcomeOf(pick(own))])), first, registered);
  const duels = all.get(first) as Duel[];
  const overall = rowOver((own) => own, registeredAgainst(study, settings, second));
  const benchmarks = duels.map((duel, b): BenchmarkComparison => {
    const cells = duel.sides.map((repeats) => cellOf({ repeats, missing: [], curve: null }));
    const [one, other] = cells.map(({ figures }) => figures);
    const pairs = pairsOf(duel);
    return {
      benchmark: duel.benchmark,
      timeUnit: unitOf(duel.sides.flat().map(({ run }) => run)),
      repeats: [duel.sides[0].length, duel.sides[1].length],
      ranking: duels.length === 1 ? overall : rowOver((own) => [own[b]], null),
      reason: duel.reason,
      tasks: taskRows(duel, settings),
      falseAlarmRate: [one.falseAlarmRate, other.falseAlarmRate],
      caughtRate: [one.caughtRate, other.caughtRate],
      inSample: cells.some(({ inSample }) => inSample),
      noThreshold: cells.find(({ noThreshold }) => noThreshold)?.noThreshold ?? null,
      headToHead:
        pairs.length > 0 && !pairs.flat().some((repeat) => alarmsIn(repeat).alarms.unset) ? headToHead(pairs) : null,
      pairs: pairs.map(([a, b]) => [a.source, b.source]),
    };
  });
  return {
    ...heading,
    notices: [...gaps(duels, [first, second]), ...heading.notices],
    first,
    second,
    overall,
    better:
      overall && !overall.caveat && (overall.pHolm ?? 1) < LEVEL ? (overall.difference > 0 ? "first" : "second") : null,
    reason: duels.find(({ reason }) => reason)?.reason ?? null,
    benchmarks,
  };
}
