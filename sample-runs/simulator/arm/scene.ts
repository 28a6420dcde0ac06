import type { Random } from "../random";
import { ramp } from "../signals";
import { around, between, type Point, plus, Timeline } from "./timeline";

const OPEN_WIDTH = 0.08;
export const TABLE_HEIGHT = 0.02;

/** The true state of the arm, the object and the goal, in metres and seconds. */
export class Scene {
  now = 0;
  readonly hand = new Timeline<Point>([0.3, 0, 0.3]);
  readonly width = new Timeline(OPEN_WIDTH);
  readonly command = new Timeline(0);
  readonly object: Timeline<Point>;
  readonly goal: Point;
  private readonly latency: number;
  private readonly fingerSpeed: number;

  constructor(random: Random) {
    const near = (x: number, y: number, z: number): Point => plus([x, y, z], around(0.05, random.uniform(0, 7)));
    this.object = new Timeline(near(0.45, -0.15, TABLE_HEIGHT));
    this.goal = near(0.5, 0.2, 0);
    this.latency = random.uniform(0.05, 0.35);
    this.fingerSpeed = random.uniform(0.04, 0.15);
  }

  moveHand(target: Point, duration: number): void {
    const [start, origin] = [this.now, this.hand.at(this.now)];
    this.hand.from(start, (time) => between(origin, target, ramp(time, start, start + duration)));
    this.now += duration;
  }

  /** Returns when the fingers arrive. */
  moveFingers(start: number, target: number): number {
    const origin = this.width.at(start);
    const duration = Math.abs(target - origin) / this.fingerSpeed;
    this.width.from(start, (time) =>
      time < start + duration ? origin + ((target - origin) * (time - start)) / duration : target,
    );
    return start + duration;
  }

  /** Closes the fingers on something of this width, and waits until they are there. */
  close(width: number): void {
    this.command.from(this.now, () => 1);
    this.now = this.moveFingers(this.now + this.latency, width);
  }

  /** Opens the fingers, waits until they are open, and returns when they began to move. */
  open(): number {
    const answered = this.now + this.latency;
    this.command.from(this.now, () => 0);
    this.now = this.moveFingers(answered, OPEN_WIDTH);
    return answered;
  }

  /** Lets the object fall from where it is, rolling by `roll` as it settles. */
  dropObject(start: number, roll: Point): void {
    const origin = this.object.at(start);
    this.object.from(start, (time) => {
      const [x, y, z] = plus(origin, roll, ramp(time, start, start + 0.7));
      return [x, y, Math.max(TABLE_HEIGHT, z - 4.9 * (time - start) ** 2)];
    });
  }
}
