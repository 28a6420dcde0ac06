import { type Row, rounded } from "../files";
import type { Random } from "../random";
import type { ArmEpisode } from "./episode";
import { around, type Point, plus } from "./timeline";

export interface Sensing {
  /** Per second. */
  jointRate: number;
  tagRate: number;
  /** Standard deviations in metres; a tag's is per axis. */
  tagNoise: number;
  widthNoise: number;
  /** The share of frames in which a tag is unseen, in bursts of about three. */
  dropout: number;
  /** The share of poses that are 3 to 15 cm off. */
  strays: number;
}

export const USUAL_SENSING: Sensing = {
  jointRate: 50,
  tagRate: 30,
  tagNoise: 0.002,
  widthNoise: 0.0004,
  dropout: 0.1,
  strays: 0.02,
};

export const TAG_IDS = { object: 3, goal: 7 };
const BURST = 3;

function ticks(first: number, end: number, rate: number): number[] {
  return Array.from({ length: Math.floor((end - first) * rate) + 1 }, (_, i) => rounded(first + i / rate));
}

export function senseJoints({ scene, end }: ArmEpisode, random: Random, sensing: Sensing): Row[] {
  return ticks(0, end, sensing.jointRate).map((time) => {
    const [x, y, z] = scene.hand.at(time).map((value) => rounded(value));
    const width = rounded(random.normal(scene.width.at(time), sensing.widthNoise), 4);
    return { time, hand_x: x, hand_y: y, hand_z: z, gripper_width: width, gripper_command: scene.command.at(time) };
  });
}

/** A row per detection, from a camera that is not in phase with the joints. */
export function senseTags({ scene, end }: ArmEpisode, random: Random, sensing: Sensing): Row[] {
  const frames = ticks(random.uniform(0, 1 / sensing.tagRate), end, sensing.tagRate);
  const detect = (tag: number, truth: (time: number) => Point): Row[] => {
    let hidden = false;
    return frames.flatMap((time) => {
      hidden = random.chance(hidden ? 1 - 1 / BURST : sensing.dropout / (1 - sensing.dropout) / BURST);
      if (hidden) return [];
      const off = random.chance(sensing.strays) ? random.uniform(0.03, 0.15) : 0;
      const pose = plus(truth(time), around(0.8, random.uniform(0, 7), random.pick([-0.6, 0.6])), off);
      const [x, y, z] = pose.map((value) => rounded(random.normal(value, sensing.tagNoise)));
      return [{ time, tag, x, y, z }];
    });
  };
  return [...detect(TAG_IDS.object, (time) => scene.object.at(time)), ...detect(TAG_IDS.goal, () => scene.goal)];
}
