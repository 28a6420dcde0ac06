import { compareNames, groupBy, unique } from "../basics/arrays";
import { stemOf } from "../formats/file-kinds";
import { quote, Refusal } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import { type Run, TIMER } from "../run/run";
import { type Labels, STUDY_FILE } from "../run/study-file";
import type { PlannedRun, Study } from "./study";
import type { Source } from "./table-types";
import { joinLabels, monitorLabels } from "./templates";

/** A monitor on a run, at its place in the table. */
export interface Entry extends Source {
  benchmark: string;
  method: string;
}

/** Which monitor of which run belongs to which cell. It reads no score and no setting. */
export interface Layout {
  benchmarks: string[];
  /** Without the timer. */
  methods: string[];
  runsOf(benchmark: string): PlannedRun[];
  /** By repeat, and then by candidate, in reading order. */
  entriesOf(benchmark: string, method: string): Entry[];
  missingFrom(benchmark: string, method: string): string[];
}

/** Runs that differ only in their other labels belong to one benchmark, whatever their files are called. */
export function benchmarkOf({ id, labels }: PlannedRun, { plan, runs }: Study): string {
  const run = runs.get(id);
  if (labels.benchmark !== undefined) return labels.benchmark;
  if (Object.keys(labels).length > 0) return run?.manifest.name ?? plan.name;
  if (!run) return stemOf(id);
  return [...runs.values()].some((other) => other !== run && other.name === run.name) ? id : run.name;
}

/** A path's method is the row of its run's only monitor, and comes before the names of several. */
function entriesIn(planned: PlannedRun, run: Run, benchmark: string, read: (name: string) => Labels | null): Entry[] {
  const named = run.monitors.map(({ name }): Labels => read(name) ?? { method: name });
  const isAlone = unique(named.map(({ method }) => method)).length === 1;
  return run.monitors.map(({ name }, i) => {
    const own = isAlone && planned.labels.method ? { ...named[i], method: undefined } : named[i];
    const labels = joinLabels(own.benchmark ? planned.labels : { ...planned.labels, benchmark }, own);
    const method = labels.method ?? "monitor";
    return {
      run: planned.id,
      monitor: name,
      benchmark: labels.benchmark as string,
      method: method === TIMER ? `${TIMER} (logged)` : method,
      repeat: labels.repeat ?? null,
      candidate: labels.candidate ?? null,
    };
  });
}

const placeOf = (...labels: (string | null)[]): string => JSON.stringify(labels);

function refuseTwins(entries: Entry[]): void {
  const groups = groupBy(entries, (own) => placeOf(own.benchmark, own.method, own.repeat, own.candidate));
  const problems = [...groups.values()]
    .filter(({ length }) => length > 1)
    .map(([a, b]) => ({
      file: STUDY_FILE,
      message: `${quote(a.monitor)} in ${a.run} and ${quote(b.monitor)} in ${b.run} have the same labels: both are ${quote(a.method)} on ${quote(a.benchmark)}.`,
      remedy: "Give one of them another method, repeat or candidate.",
    }));
  if (problems.length > 0) throw new Refusal(problems);
}

const byLabels = (a: Entry, b: Entry): number =>
  compareNames(a.repeat ?? "", b.repeat ?? "") || compareNames(a.candidate ?? "", b.candidate ?? "");

const repeatsOf = (entries: Entry[]): string[] => unique(entries.flatMap(({ repeat }) => repeat ?? []));

/** `peers` are the cells of its row and column. Those that share a repeat with it show which others it should have. */
function gapsIn(own: Entry[], peers: Entry[][], unopened: Labels[]): string[] {
  const repeats = repeatsOf(own);
  const elsewhere = peers.map(repeatsOf).filter((theirs) => theirs.some((repeat) => repeats.includes(repeat)));
  const lost = unique([...elsewhere.flat(), ...unopened.flatMap(({ repeat }) => repeat ?? [])])
    .filter((repeat) => !repeats.includes(repeat))
    .sort(compareNames);
  const candidates = unique([...own, ...unopened].flatMap(({ candidate }) => candidate ?? [])).sort(compareNames);
  const unseen = [...groupBy(own, ({ repeat }) => repeat)].flatMap(([repeat, there]) =>
    candidates
      .filter((name) => !there.some(({ candidate }) => candidate === name))
      .map((name) => `candidate ${name}${repeat === null ? "" : ` of repeat ${repeat}`}`),
  );
  return [...lost.map((repeat) => `repeat ${repeat}`), ...unseen];
}

const gaps = createCache<string[]>(Infinity);

function layOut(study: Study): Layout {
  const { plan, runs } = study;
  const read = monitorLabels(plan.manifest);
  const placed = plan.runs.map((planned) => {
    const [run, benchmark] = [runs.get(planned.id), benchmarkOf(planned, study)];
    const entries = run ? entriesIn(planned, run, benchmark, read) : [];
    const benchmarks = entries.length > 0 ? unique(entries.map((entry) => entry.benchmark)) : [benchmark];
    return { planned, isOpen: run !== undefined, entries, benchmarks };
  });
  const entries = placed.flatMap((own) => own.entries);
  refuseTwins(entries);
  const cells = groupBy(entries.toSorted(byLabels), ({ benchmark, method }) => placeOf(benchmark, method));
  const entriesOf = (benchmark: string, method: string): Entry[] => cells.get(placeOf(benchmark, method)) ?? [];

  // A run that is not open would give the methods that others of its label give.
  const alike = groupBy(placed, ({ planned }) => planned.labels.method);
  const methodsOf = ({ labels: { method } }: PlannedRun): string[] => {
    const known = unique(alike.get(method)?.flatMap((own) => own.entries.map((entry) => entry.method)) ?? []);
    return known.length > 0 || method === undefined || method === TIMER ? known : [method];
  };
  const benchmarks = unique(placed.flatMap((own) => own.benchmarks));
  const methods = unique(
    placed.flatMap((own) => (own.isOpen ? own.entries.map(({ method }) => method) : methodsOf(own.planned))),
  );
  const within = (benchmark: string) => placed.filter((own) => own.benchmarks.includes(benchmark));
  return {
    benchmarks,
    methods,
    entriesOf,
    runsOf: (benchmark) => within(benchmark).map(({ planned }) => planned),
    missingFrom: (benchmark, method) =>
      gaps(entries, placeOf(benchmark, method), () => {
        const peers = [
          ...benchmarks.map((other) => entriesOf(other, method)),
          ...methods.map((other) => entriesOf(benchmark, other)),
        ];
        const unopened = within(benchmark).filter(
          ({ isOpen, planned }) => !isOpen && methodsOf(planned).includes(method),
        );
        return gapsIn(
          entriesOf(benchmark, method),
          peers,
          unopened.map(({ planned }) => planned.labels),
        );
      }),
  };
}

const layouts = createCache<Layout>(1);

/** Refuses two monitors that have all the same labels. */
export const layoutOf = (study: Study): Layout => layouts(study, `${study.runs.size}`, () => layOut(study));
