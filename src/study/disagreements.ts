import { inReadingOrder, mean, median } from "../basics/arrays";
import type { Settings } from "../metrics/settings";
import { keyOf } from "../run/episodes";
import { alarmsIn } from "./cell";
import type { Disagreement, Disagreements, HeadToHead, Overlap, TwoMethods } from "./comparison-types";
import { duelOf, pairsOf } from "./duel";
import { layoutOf } from "./layout";
import type { Repeat } from "./repeats";
import type { Study } from "./study";

/** One episode as both saw it. A time is NaN for no alarm. */
interface Meeting {
  indices: [number, number];
  failed: boolean;
  times: [number, number];
}

/** The two hold the same test episodes, in the same order. A success that set a threshold is no test of it. */
function meetingsOf([first, second]: [Repeat, Repeat]): Meeting[] {
  const [a, b] = [alarmsIn(first), alarmsIn(second)];
  return Array.from(first.cohort.members).flatMap((e, i): Meeting[] => {
    const f = second.cohort.members[i];
    if (a.heldOut[e] || b.heldOut[f]) return [];
    return [{ indices: [e, f], failed: first.run.episodes.failed[e] === 1, times: [a.times[e], b.times[f]] }];
  });
}

function whoAlarmed({ times: [a, b] }: Meeting): keyof Overlap {
  if (Number.isNaN(a)) return Number.isNaN(b) ? "neither" : "onlySecond";
  return Number.isNaN(b) ? "onlyFirst" : "both";
}

/** There must be a pair. */
export function headToHead(pairs: [Repeat, Repeat][]): HeadToHead {
  const all = pairs.map(meetingsOf);
  const count = (passes: (meeting: Meeting) => boolean): number => mean(all.map((own) => own.filter(passes).length));
  const overlap = (failed: boolean): Overlap => {
    const of = (who: keyof Overlap): number => count((own) => own.failed === failed && whoAlarmed(own) === who);
    return { both: of("both"), onlyFirst: of("onlyFirst"), onlySecond: of("onlySecond"), neither: of("neither") };
  };
  const gainOf = ({ failed, times }: Meeting): number => (failed ? times[1] - times[0] : Number.NaN);
  const gains = Float64Array.from(all.flat(), gainOf).filter((gain) => !Number.isNaN(gain));
  return {
    failures: overlap(true),
    successes: overlap(false),
    sooner: {
      first: count((own) => gainOf(own) > 0),
      second: count((own) => gainOf(own) < 0),
      tied: count((own) => gainOf(own) === 0),
    },
    medianGain: gains.length > 0 ? median(gains.sort()) : null,
  };
}

export interface PairChoice extends TwoMethods {
  /** The first by default. */
  benchmark?: string;
  /** A position among the comparison's `pairs`; 0 by default. */
  pair?: number;
}

/** The episodes that one method gets right and the other wrong, in one pair of their repeats. */
export function disagreements(study: Study, settings: Settings, choice: PairChoice): Disagreements {
  const { benchmark = layoutOf(study).benchmarks[0], pair = 0 } = choice;
  const repeats = pairsOf(duelOf(study, settings, choice, benchmark)).at(pair);
  if (!repeats || repeats.some((repeat) => alarmsIn(repeat).alarms.unset)) return { sources: null, episodes: [] };
  const { episodes, tasks } = repeats[0].cohort;
  const order = new Map(tasks.map(({ index }, place) => [index, place]));
  const placeOf = ({ indices: [e] }: Disagreement): number => order.get(episodes.task[e]) as number;
  const found = meetingsOf(repeats).flatMap((meeting): Disagreement[] => {
    const { indices, failed, times } = meeting;
    const who = whoAlarmed(meeting);
    if (who === "both" || who === "neither") return [];
    const right = (who === "onlyFirst") === failed ? "first" : "second";
    const alarm = times[who === "onlyFirst" ? 0 : 1];
    return [{ key: keyOf(episodes, indices[0]), failed, right, indices, alarm, end: episodes.end[indices[0]] }];
  });
  return {
    sources: [repeats[0].source, repeats[1].source],
    episodes: inReadingOrder(found, ({ key }) => key.episode).sort(
      (a, b) => Number(b.failed) - Number(a.failed) || placeOf(a) - placeOf(b),
    ),
  };
}
