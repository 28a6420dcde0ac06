import type { Random } from "../random";
import { type Attempt, playAttempt, type TrueEvent } from "./attempt";
import { Scene } from "./scene";

const TIME_LIMIT = 20;

const RECOVERABLE: Attempt[] = ["miss", "drop", "misplace"];
const FATAL: Attempt[][] = [
  ["miss"],
  ["miss", "miss"],
  ["drop"],
  ["drop", "miss"],
  ["slide"],
  ["misplace"],
  ["roll-off"],
  ["stall"],
  ["stall-holding"],
];

export interface ArmEpisode {
  scene: Scene;
  failed: boolean;
  end: number;
  /** What went wrong and was put right by a later grasp. */
  recovery: TrueEvent | null;
  /** Null for a success and for a stall. */
  onset: TrueEvent | null;
}

export function simulateEpisode(random: Random, failureRate: number, objectWidth: number): ArmEpisode {
  const scene = new Scene(random);
  const play = (attempt: Attempt): TrueEvent | null => playAttempt(scene, random, attempt, objectWidth);
  const failed = random.chance(failureRate);
  const ending: Attempt[] = failed ? random.pick(FATAL) : ["place"];
  const holdsAgain = ending[0] !== "miss" && ending[0] !== "stall";
  const recovery = holdsAgain && random.chance(0.25) ? play(random.pick(RECOVERABLE)) : null;
  const [onset] = ending.map(play);
  return { scene, failed, recovery, onset, end: failed ? TIME_LIMIT : Math.ceil(scene.now * 5) / 5 };
}
