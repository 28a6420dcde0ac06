import type { OnsetKind } from "../../../src/onsets/onsets";
import type { Random } from "../random";
import { ramp } from "../signals";
import { type Scene, TABLE_HEIGHT } from "./scene";
import { around, distance, firstTime, type Point, plus } from "./timeline";

export type Attempt = "place" | "miss" | "drop" | "slide" | "misplace" | "roll-off" | "stall" | "stall-holding";

export interface TrueEvent {
  kind: OnsetKind;
  time: number;
}

// The truth is defined at the default limits, on the noiseless scene.
const EMPTY_WIDTH = 0.005;
const SLIP_DISTANCE = 0.02;
const UP: Point = [0, 0, 0.18];

/** From the hand to the object's tag, which sits off the wrist's axis. */
const offsetAt = (angle: number): Point => around(0.03, angle, -0.035);

function miss(scene: Scene, random: Random): TrueEvent {
  const start = scene.now;
  scene.close(0);
  const time = firstTime(start, (moment) => scene.width.at(moment) < EMPTY_WIDTH);
  // Some policies notice at once, so that the fingers are shut for an instant only.
  if (random.chance(0.5)) scene.moveHand(plus(scene.hand.at(scene.now), UP), 0.9);
  scene.open();
  return { kind: "missed-grasp", time };
}

/** The object falls from the fingers, or slides along them and stays pinched. */
function slip(
  scene: Scene,
  random: Random,
  falls: boolean,
  start: number,
  carried: (time: number) => Point,
): TrueEvent {
  const reach = (time: number): number => distance(scene.object.at(time), scene.hand.at(time));
  const held = reach(start);
  if (falls) {
    scene.dropObject(start, around(random.uniform(0, 0.06), random.uniform(0, 7)));
    scene.moveFingers(start, 0);
  } else {
    const [length, duration] = [random.uniform(0.035, 0.06), random.uniform(0.2, 0.8)];
    scene.object.from(start, (time) => plus(carried(time), [0, 0, -length], ramp(time, start, start + duration)));
  }
  const time = firstTime(start, (at) => Math.abs(reach(at) - held) > SLIP_DISTANCE || scene.width.at(at) < EMPTY_WIDTH);
  scene.now += 0.7;
  if (falls) scene.open();
  return { kind: "slip", time };
}

function letGo(scene: Scene, random: Random, rollsOff: boolean): void {
  scene.dropObject(scene.open(), around(rollsOff ? random.uniform(0.08, 0.14) : 0.003, random.uniform(0, 7)));
  scene.moveHand(plus(scene.hand.at(scene.now), UP), 0.8);
}

/** Plays one try at picking the object up and putting it on the goal, and returns what went wrong in it. */
export function playAttempt(scene: Scene, random: Random, attempt: Attempt, objectWidth: number): TrueEvent | null {
  const angle = random.uniform(0, 7);
  const aside = around(attempt === "miss" ? 0.05 : 0, random.uniform(0, 7));
  scene.moveHand(plus(plus(scene.object.at(scene.now + 1), offsetAt(angle), -1), aside), random.uniform(1.2, 1.9));
  if (attempt === "stall") return null;
  if (attempt === "miss") return miss(scene, random);

  scene.close(objectWidth);
  scene.now += random.uniform(0.1, 0.4);
  const [lifted, turn] = [scene.now, random.uniform(-2.2, 2.2)];
  const carried = (time: number): Point =>
    plus(scene.hand.at(time), offsetAt(angle + turn * ramp(time, lifted + 0.6, lifted + 2)));
  scene.object.from(lifted, carried);
  const error = attempt === "misplace" ? random.uniform(0.06, 0.14) : random.uniform(0, 0.02);
  const spot = plus(scene.goal, around(error, random.uniform(0, 7), TABLE_HEIGHT + 0.01));
  const target = plus(spot, offsetAt(angle + turn), -1);
  scene.moveHand(plus(scene.hand.at(lifted), UP), 0.7);
  scene.moveHand(plus(target, UP), random.uniform(1.3, 1.9));
  if (attempt === "stall-holding") return null;
  if (attempt === "drop" || attempt === "slide") {
    return slip(scene, random, attempt === "drop", random.uniform(lifted + 0.6, scene.now), carried);
  }

  scene.moveHand(target, 0.7);
  const time = scene.now;
  letGo(scene, random, attempt === "roll-off");
  return attempt === "place" ? null : { kind: "misplacement", time };
}
