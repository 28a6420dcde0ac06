import type { Protocol } from "../protocol/schema";
import { protocolSettings } from "../protocol/settings-of";
import { TIMER } from "../run/run";
import { MOST_PLANNED, usualExpected } from "./assumptions";
import { planSuite } from "./plan";
import { describeExpected, describePower, isWeak, reachOfPower } from "./words";

export interface StatedPower {
  text: string;
  /** The plan is unlikely to show what is expected. */
  weak: boolean;
}

/** What locking says of a protocol's plan. */
export function statePower(protocol: Protocol): StatedPower {
  const { tasks, episodesPerTask, primary, study } = protocol;
  if (!tasks || episodesPerTask === undefined) {
    return {
      text: "The power is unknown, since the protocol does not plan both the tasks and their episodes.",
      weak: false,
    };
  }
  const { against = TIMER, level } = primary ?? study?.primary ?? {};
  const { weighting } = protocolSettings(protocol);
  const expected = protocol.expected ?? usualExpected(against);
  const [taskCount, episodes] = [new Set(tasks).size, episodesPerTask].map((count) => Math.min(count, MOST_PLANNED));
  const plan = planSuite({ tasks: taskCount, episodesPerTask: episodes, expected, level, weighting });
  const caveats = reachOfPower(primary?.measure ?? "ranking", study !== undefined);
  const weak = caveats.length === 0 && isWeak(plan);
  const text = [
    weak && "The plan is too small for what is expected.",
    describePower(plan),
    describeExpected(expected),
    !protocol.expected && 'These are assumed, since the protocol states nothing under "expected".',
    ...caveats,
    weak && "Until the run is started, there is time to lock a larger one.",
  ];
  return { text: text.filter(Boolean).join(" "), weak };
}
