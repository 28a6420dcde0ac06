import type { Film, Shape } from "../encode-video";
import type { ArmEpisode } from "./episode";
import type { Point } from "./timeline";

const [WIDTH, HEIGHT] = [384, 240];
const FRAMES_PER_SECOND = 10;
const PIXELS_PER_METRE = 420;
const GOAL_RADIUS = 0.04;

/** The camera faces the arm from a little above, so y runs to the right, and x towards the viewer. */
const seen = ([x, y, z]: Point): [number, number] => [
  WIDTH / 2 + PIXELS_PER_METRE * (y - 0.02),
  200 + PIXELS_PER_METRE * (0.35 * (x - 0.47) - z),
];

const line = (points: number[][], width: number, color: string): Shape => ({
  path: `M${points.join("L")}`,
  width,
  color,
});

const box = (x: number, y: number, width: number, height: number, color: string): Shape => ({
  path: `M${x} ${y}h${width}v${height}h${-width}z`,
  color,
});

function disc(centre: Point, radius: number, color: string): Shape {
  const [[x, y], across] = [seen(centre), radius * PIXELS_PER_METRE];
  const half = (way: number): string => `a${across} ${0.35 * across} 0 1 0 ${2 * way * across} 0`;
  return { path: `M${x - across} ${y}${half(1)}${half(-1)}z`, color };
}

function pictureAt({ scene }: ArmEpisode, objectWidth: number, time: number): Shape[] {
  const object = scene.object.at(time);
  const [[x, y], [objectX, objectY]] = [seen(scene.hand.at(time)), seen(object)];
  const [gap, side] = [(scene.width.at(time) * PIXELS_PER_METRE) / 2 + 2, objectWidth * PIXELS_PER_METRE];
  const base = [WIDTH / 2, 154];
  const wrist = [x, y - 40];
  const elbow = [(base[0] + 2 * x) / 3, Math.max(28, y - 96)];
  return [
    box(0, 0, WIDTH, HEIGHT, "#e9edf1"),
    box(0, 144, WIDTH, HEIGHT - 144, "#d8c7a8"),
    disc(scene.goal, GOAL_RADIUS, "#3d9a78"),
    disc([object[0], object[1], 0], 0.6 * objectWidth + 0.006, "#a9987a"),
    line([base, [base[0], 96], elbow], 15, "#aab3bd"),
    line([elbow, wrist], 12, "#8893a0"),
    box(objectX - side / 2, objectY - 9, side, 18, "#d5491f"),
    line([wrist, [x, y - 22]], 9, "#3b4450"),
    line(
      [
        [x - 21, y - 20],
        [x + 21, y - 20],
      ],
      6,
      "#3b4450",
    ),
    ...[-gap, gap].map((finger) =>
      line(
        [
          [x + finger, y - 20],
          [x + finger, y + 5],
        ],
        4,
        "#3b4450",
      ),
    ),
    { text: "SIMULATED", x: 8, y: 19, size: 14, color: "#59616b" },
  ];
}

/** The true scene from time 0 to the episode's end. */
export function filmOf(episode: ArmEpisode, objectWidth: number): Film {
  const length = Math.round(episode.end * FRAMES_PER_SECOND) + 1;
  const frames = Array.from({ length }, (_, frame) => pictureAt(episode, objectWidth, frame / FRAMES_PER_SECOND));
  return { width: WIDTH, height: HEIGHT, framesPerSecond: FRAMES_PER_SECOND, coarseness: 56, frames };
}
