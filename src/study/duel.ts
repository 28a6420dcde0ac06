import { mean, unique } from "../basics/arrays";
import { quote } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import type { Settings, Weighting } from "../metrics/settings";
import { holdSameEpisodes } from "../metrics/shared-clusters";
import type { Repeats } from "../metrics/spread";
import { type ByRepeat, type Contrast, contrastOf, meanDifference, type Pairing } from "../metrics/uncertainty";
import { baselineOf, TOO_FEW } from "../report/comparisons";
import { whyUnranked } from "../report/rankings";
import type { ComparisonReport } from "../report/report-types";
import { TIMER } from "../run/run";
import type { TwoMethods } from "./comparison-types";
import { placedTogether, type Repeat, testedIn } from "./repeats";
import type { SliceName } from "./slices";
import type { Study } from "./study";
import { shareUnit } from "./unlike-runs";

/** Two methods on one benchmark. */
export interface Duel {
  benchmark: string;
  sides: [Repeat[], Repeat[]];
  missing: [string[], string[]];
  pairing: Pairing;
  /** Null where a side has no ranking, and `reason` says why. */
  ranked: { placed: [Repeats, Repeats]; contrast: Contrast; againstChance: boolean; caveat: string | null } | null;
  reason: string | null;
}

const isAlike = (a: Repeat, b: Repeat): boolean => holdSameEpisodes(a.cohort, b.cohort);

function pairingOf([first, second]: Duel["sides"]): Pairing {
  const isTwin = (repeat: Repeat, k: number): boolean =>
    repeat.source.repeat === second[k].source.repeat && isAlike(repeat, second[k]);
  if (first.length === second.length && first.every(isTwin)) return "repeats";
  const covers = (a: Repeat[], b: Repeat[]): boolean => a.every((repeat) => b.some((other) => isAlike(repeat, other)));
  return covers(first, second) && covers(second, first) ? "episodes" : "none";
}

const timerBeside = (repeat: Repeat): Repeat => ({
  ...repeat,
  source: { ...repeat.source, monitor: TIMER, candidate: null },
});

const known = createCache<ReturnType<typeof baselineOf>>(1);

/** Its placements, or chance's where it is a timer that early failures have pulled down. */
const baselineFor = (repeat: Repeat): ReturnType<typeof baselineOf> =>
  known(repeat, "", () => baselineOf(repeat.run, repeat.settings, repeat.source.monitor));

function rank(sides: Duel["sides"], pairing: Pairing, weighting: Weighting): Duel["ranked"] {
  const all = sides.flat();
  const baselines = new Map(all.map((repeat) => [repeat, baselineFor(repeat)]));
  const place = (repeats: Repeat[]): Repeats => placedTogether(repeats, (repeat) => baselines.get(repeat)?.tasks ?? []);
  // Where the episodes differ, an id that both have names two rollouts.
  const together = pairing === "none" ? sides.flatMap(place) : place(all);
  const placed: [Repeats, Repeats] = [together.slice(0, sides[0].length), together.slice(sides[0].length)];
  return {
    placed,
    contrast: contrastOf(...placed, weighting, pairing),
    againstChance: [...baselines.values()].some(({ againstChance }) => againstChance),
    caveat: [...baselines.values()].find(({ caveat }) => caveat)?.caveat ?? null,
  };
}

/** A method meets the timer on its own runs, so that pair is always paired. */
export function duelOf(
  study: Study,
  settings: Settings,
  { first, second }: TwoMethods,
  benchmark: string,
  slice: SliceName | null = null,
): Duel {
  const methods = [first, second];
  const tested = methods.map((method, side) =>
    testedIn(study, settings, { benchmark, method: method === TIMER ? methods[1 - side] : method, slice }),
  );
  const sides = tested.map(({ repeats }, side) =>
    methods[side] === TIMER ? repeats.map(timerBeside) : repeats,
  ) as Duel["sides"];
  const absent = methods.find((method, side) => method !== TIMER && sides[side].length === 0);
  const unranked = sides.flat().find(({ cohort }) => cohort.ranked.length === 0);
  const reason =
    absent === undefined
      ? unranked && whyUnranked(unranked.cohort)
      : `${quote(absent)} is missing on ${quote(benchmark)}.`;
  const pairing = absent === undefined ? pairingOf(sides) : "none";
  return {
    benchmark,
    sides,
    missing: tested.map(({ missing }, side) => (methods[side] === TIMER ? [] : missing)) as Duel["missing"],
    pairing,
    ranked: reason ? null : rank(sides, pairing, settings.weighting),
    reason: reason ?? null,
  };
}

/** One trained model may serve several benchmarks. Where all repeats pair up, only their differences count. */
function byRepeat(duels: Duel[], contrasts: Contrast[]): ByRepeat[] {
  const figures = (side: number, of: (aucs: number[][], k: number) => number): ByRepeat =>
    duels.map(
      ({ sides }, b) => new Map(sides[side].map(({ source }, k) => [source.repeat ?? "", of(contrasts[b].repeats, k)])),
    );
  if (duels.every(({ pairing }) => pairing === "repeats"))
    return [figures(0, ([first, second], k) => first[k] - second[k])];
  return [0, 1].map((side) => figures(side, (aucs, k) => aucs[side][k]));
}

export interface Outcome extends ComparisonReport {
  aucs: [number, number];
  paired: boolean;
}

/** The mean difference over the duels' benchmarks, or over these `contrasts` within them. Null unless all are ranked. */
export function outcomeOf(duels: Duel[], contrasts?: Contrast[]): Outcome | null {
  const ranked = duels.flatMap((duel) => duel.ranked ?? []);
  if (ranked.length === 0 || ranked.length < duels.length) return null;
  const parts = contrasts ?? ranked.map(({ contrast }) => contrast);
  const difference = meanDifference(parts, duels.length > 1 ? byRepeat(duels, parts) : []);
  return {
    ...difference,
    aucs: [mean(parts.map(({ aucs }) => aucs[0])), mean(parts.map(({ aucs }) => aucs[1]))],
    paired: duels.every(({ pairing }) => pairing !== "none"),
    againstChance: ranked.some(({ againstChance }) => againstChance),
    reason: difference.p === null ? TOO_FEW : null,
    caveat: unique(ranked.flatMap(({ caveat }) => caveat ?? []))[0] ?? null,
  };
}

/** Repeats of the two sides that hold the same test episodes, on one clock: those of one label if there are any, or else all. */
export function pairsOf({ sides: [first, second] }: Duel): [Repeat, Repeat][] {
  const pairs = first.flatMap((a) =>
    second.filter((b) => isAlike(a, b) && shareUnit([a.run, b.run])).map((b): [Repeat, Repeat] => [a, b]),
  );
  const twins = pairs.filter(([a, b]) => a.source.repeat === b.source.repeat);
  return twins.length > 0 ? twins : pairs;
}
