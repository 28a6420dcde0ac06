import { compareNames, mean, unique } from "../basics/arrays";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { adjust, LEVEL } from "../report/comparisons";
import { type Notice, warning } from "../run/notice";
import { type Run, TIMER } from "../run/run";
import { alarmsIn, cellOf, placementsIn } from "./cell";
import { type Duel, duelOf, outcomeOf } from "./duel";
import { headingOf, isSimulated, warningsOf } from "./heading";
import { layoutOf } from "./layout";
import { type Repeat, repeatOf, testedIn } from "./repeats";
import { BY_SPLIT, CALIBRATION_SLICE, type SliceName, sliceValues } from "./slices";
import type { Study } from "./study";
import {
  type Benchmark,
  FIGURES,
  type Figure,
  type MethodMean,
  type Slice,
  type Standing,
  type StudyCell,
  type StudyTable,
  TIMES,
} from "./table-types";
import { unitOf } from "./unlike-runs";

type DuelOf = (first: string, second: string) => Duel[];

/** Holds every method against the best, as `compareMethods` would, with Holm's allowance for their number. */
function standings(aucs: Map<string, number | null>, duelsOf: DuelOf): Map<string, Standing> {
  const ranked = [...aucs].flatMap(([method, auc]) => (auc === null ? [] : [{ method, auc }]));
  if (ranked.length < 2) return new Map();
  const best = ranked.reduce((a, b) => (b.auc > a.auc ? b : a)).method;
  const rivals = ranked
    .filter(({ method }) => method !== best)
    .map(({ method }) => ({ method, outcome: outcomeOf(duelsOf(method, best)) }));
  const tests = adjust(rivals.flatMap(({ method, outcome }) => (outcome ? [{ ...outcome, method }] : [])));
  if (tests.some(({ caveat }) => caveat)) return new Map();
  const worse = tests
    .filter(({ difference, pHolm }) => difference < 0 && pHolm !== null && pHolm < LEVEL)
    .map(({ method }) => method);
  return new Map(
    ranked.map(({ method }) => [method, method === best ? "best" : worse.includes(method) ? "worse" : "not worse"]),
  );
}

const recordOf = <T>(names: string[], make: (name: string) => T): Record<string, T> =>
  Object.fromEntries(names.map((name) => [name, make(name)]));

function rangeOf(repeats: Repeat[], count: (repeat: Repeat) => number): [number, number] {
  return [Math.min(...repeats.map(count)), Math.max(...repeats.map(count))];
}

function meanOver(cells: StudyCell[]): MethodMean {
  const meanOf = (figure: Figure): number | null => {
    const values = cells.flatMap(({ figures }) => figures[figure]?.mean ?? []);
    return values.length > 0 && values.length === cells.length && !TIMES.includes(figure) ? mean(values) : null;
  };
  return {
    auc: meanOf("auc"),
    figures: Object.fromEntries(FIGURES.map((figure) => [figure, meanOf(figure)])) as MethodMean["figures"],
    incomplete: cells.some(({ missing }) => missing.length > 0),
    standing: null,
  };
}

function unsliced({ runs }: Study, by: string | null): Notice[] {
  const lacking = by === null || by === BY_SPLIT ? [] : [...runs].filter(([, run]) => !run.slices);
  if (lacking.length === 0) return [];
  const where =
    lacking.length === runs.size
      ? "No run has a"
      : `${lacking
          .map(([id]) => id)
          .sort(compareNames)
          .join(", ")}: there is no`;
  return [warning("no-slices", `${where} column ${quote(by as string)} with one value for each episode, to slice by.`)];
}

/** From the runs that are open so far. Refuses twin labels, misspelt settings, and candidates with no honest choice. */
export function studyTable(study: Study, settings: Settings): StudyTable {
  const heading = headingOf(study, settings);
  const { benchmarkNames, methodNames } = heading;
  const by = study.plan.manifest.by ?? null;
  const runsOf = (benchmark: string): Run[] =>
    layoutOf(study)
      .runsOf(benchmark)
      .flatMap(({ id }) => study.runs.get(id) ?? []);
  const valuesIn = (runs: Run[]): string[] =>
    by === null ? [] : unique(runs.flatMap((run) => sliceValues(run, by))).sort(compareNames);
  const duels = new Map<string, Duel>();
  const duel = (first: string, second: string, benchmark: string, slice: SliceName | null): Duel => {
    const key = JSON.stringify([first, second, benchmark, slice]);
    if (!duels.has(key)) duels.set(key, duelOf(study, settings, { first, second }, benchmark, slice));
    return duels.get(key) as Duel;
  };

  function column(benchmark: string, slice: SliceName | null): Slice & Pick<Benchmark, "curves"> {
    const tested = recordOf(methodNames, (method) => testedIn(study, settings, { benchmark, method, slice }));
    const curves = Object.fromEntries(
      methodNames.flatMap((method) => (tested[method].curve ? [[method, tested[method].curve]] : [])),
    );
    const usedForChoosing =
      slice?.by === BY_SPLIT && slice.value === CALIBRATION_SLICE && Object.keys(curves).length > 0;
    const cells = recordOf(methodNames, (method) =>
      cellOf(tested[method], usedForChoosing && tested[method].curve !== null),
    );
    const aucs = new Map(usedForChoosing ? [] : methodNames.map((method) => [method, cells[method].auc]));
    const standing = standings(aucs, (first, second) => [duel(first, second, benchmark, slice)]);
    const methods = recordOf(methodNames, (method) => ({ ...cells[method], standing: standing.get(method) ?? null }));
    return { methods, usedForChoosing, curves };
  }

  const benchmarks = recordOf(benchmarkNames, (benchmark): Benchmark => {
    const runs = runsOf(benchmark);
    const { methods, curves } = column(benchmark, null);
    const { repeats } = testedIn(study, settings, { benchmark, method: TIMER });
    const whole = methodNames.filter(
      (method) => method !== TIMER && methods[method].repeats > 0 && methods[method].missing.length === 0,
    );
    return {
      methods,
      slices: recordOf(valuesIn(runs), (value) => {
        const { methods, usedForChoosing } = column(benchmark, { by: by as string, value });
        return { methods, usedForChoosing };
      }),
      curves,
      sameEpisodes: whole.every(
        (method) => method === whole[0] || duel(method, whole[0], benchmark, null).pairing !== "none",
      ),
      simulated: runs.some(isSimulated),
      timeUnit: unitOf(runs),
      counts:
        repeats.length === 0
          ? null
          : {
              episodes: rangeOf(repeats, ({ cohort }) => cohort.members.length),
              failures: rangeOf(repeats, ({ cohort }) => cohort.failures.length),
              tasks: rangeOf(repeats, ({ cohort }) => cohort.tasks.length),
            },
    };
  });
  const means = recordOf(methodNames, (method) =>
    meanOver(benchmarkNames.map((name) => benchmarks[name].methods[method])),
  );
  const standing = standings(new Map(methodNames.map((method) => [method, means[method].auc])), (first, second) =>
    benchmarkNames.map((benchmark) => duel(first, second, benchmark, null)),
  );
  return {
    ...heading,
    notices: [...heading.notices, ...unsliced(study, by)],
    by,
    sliceNames: valuesIn([...study.runs.values()]),
    benchmarks,
    mean: recordOf(methodNames, (method) => ({ ...means[method], standing: standing.get(method) ?? null })),
  };
}

/** Does the table's work on one run early, while others are still being read. Of candidates, most are never tested. */
export function prepareRun(study: Study, id: string, settings: Settings): void {
  const { runs, manifest } = study.plan;
  if (runs.some(({ labels }) => labels.candidate) || String(manifest.monitors).includes("{candidate}")) return;
  for (const { name } of study.runs.get(id)?.monitors ?? []) {
    const repeat = repeatOf(study, { run: id, monitor: name, repeat: null, candidate: null }, settings, null);
    if (repeat) for (const work of [placementsIn, alarmsIn, warningsOf]) work(repeat);
  }
}
