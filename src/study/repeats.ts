import { Refusal } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import { type Cohort, cohortOf } from "../metrics/cohort";
import type { PlacedTask } from "../metrics/ranking";
import type { Settings } from "../metrics/settings";
import { holdSameEpisodes, sharedClusters } from "../metrics/shared-clusters";
import { type Run, TIMER } from "../run/run";
import { choose } from "./candidates";
import { layoutOf } from "./layout";
import { settingsForRun } from "./settings";
import { BY_SPLIT, CALIBRATION_SLICE, type SliceName, sliceOf } from "./slices";
import type { Study } from "./study";
import type { CandidateCurve, Source } from "./table-types";

/** A monitor on a run, or on a slice of it, ready to be judged. */
export interface Repeat {
  source: Source;
  run: Run;
  settings: Settings;
  cohort: Cohort;
}

/** A cell, before any figure. */
export interface Tested {
  repeats: Repeat[];
  missing: string[];
  curve: CandidateCurve | null;
}

/** Null where the filters or the slice leave the run no test episode. */
export function repeatOf({ runs }: Study, source: Source, shared: Settings, slice: SliceName | null): Repeat | null {
  const whole = runs.get(source.run);
  const run = whole && slice ? sliceOf(whole, slice) : whole;
  // Calibration episodes are judged on the thresholds that all of them set.
  const holdOut = slice?.by === BY_SPLIT && slice.value === CALIBRATION_SLICE ? null : shared.holdOut;
  const settings = run && settingsForRun(run, { ...shared, holdOut });
  if (!run || !settings) return null;
  try {
    return { source, run, settings, cohort: cohortOf(run, settings) };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function isSameClock({ cohort: a }: Repeat, { cohort: b }: Repeat): boolean {
  return holdSameEpisodes(a, b) && a.members.every((e, i) => a.episodes.end[e] === b.episodes.end[b.members[i]]);
}

/** The timer has no seeds, so it has a repeat for each distinct set of test episodes. */
function timerRepeats(study: Study, benchmark: string, settings: Settings, slice: SliceName | null): Repeat[] {
  const distinct: Repeat[] = [];
  for (const { id, labels } of layoutOf(study).runsOf(benchmark)) {
    const source = { run: id, monitor: TIMER, repeat: labels.repeat ?? null, candidate: null };
    const repeat = repeatOf(study, source, settings, slice);
    if (repeat && !distinct.some((other) => isSameClock(other, repeat))) distinct.push(repeat);
  }
  return distinct;
}

export interface Place {
  benchmark: string;
  method: string;
  slice?: SliceName | null;
}

function testedAt(study: Study, settings: Settings, { benchmark, method, slice = null }: Place): Tested {
  if (method === TIMER) return { repeats: timerRepeats(study, benchmark, settings, slice), missing: [], curve: null };
  const layout = layoutOf(study);
  const { chosen, curve } = choose(study, layout.entriesOf(benchmark, method), settings);
  const repeats = chosen.map(({ run, monitor, repeat, candidate }) =>
    repeatOf(study, { run, monitor, repeat, candidate }, settings, slice),
  );
  const emptied = chosen.filter((_, k) => !repeats[k]).map(({ repeat, run }) => `repeat ${repeat ?? run}`);
  return {
    repeats: repeats.filter((repeat) => repeat !== null),
    missing: [...layout.missingFrom(benchmark, method), ...emptied],
    curve,
  };
}

const latest = createCache<Map<string, Tested>>(2);

/** Kept for the latest settings, since a cell takes part in many comparisons. */
export function testedIn(study: Study, settings: Settings, place: Place): Tested {
  const cells = latest(layoutOf(study), JSON.stringify(settings), () => new Map());
  const key = JSON.stringify([place.benchmark, place.method, place.slice ?? null]);
  if (!cells.has(key)) cells.set(key, testedAt(study, settings, place));
  return cells.get(key) as Tested;
}

/** Each repeat's ranked tasks, with their clusters numbered across all of these repeats. */
export function placedTogether(repeats: Repeat[], place: (repeat: Repeat) => PlacedTask[]): PlacedTask[][] {
  const clustersOf = sharedClusters(repeats.map(({ cohort }) => cohort));
  return repeats.map((repeat) =>
    place(repeat).map((task, t) => ({ ...task, clusters: clustersOf(repeat.cohort.ranked[t]) })),
  );
}
