export type Point = [x: number, y: number, z: number];

export const plus = (a: Point, b: Point, times = 1): Point => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];
export const between = (a: Point, b: Point, share: number): Point => plus(a, plus(b, a, -1), share);
export const distance = (a: Point, b: Point): number => Math.hypot(...plus(a, b, -1));
export const around = (radius: number, angle: number, z = 0): Point => [
  radius * Math.cos(angle),
  radius * Math.sin(angle),
  z,
];

/** A quantity over time, written piece by piece. A later piece overrides the earlier ones from its start on. */
export class Timeline<T> {
  private readonly pieces: { start: number; at: (time: number) => T }[];

  constructor(initial: T) {
    this.pieces = [{ start: Number.NEGATIVE_INFINITY, at: () => initial }];
  }

  from(start: number, at: (time: number) => T): void {
    this.pieces.push({ start, at });
  }

  at(time: number): T {
    return this.pieces[this.pieces.findLastIndex(({ start }) => start <= time)].at(time);
  }
}

/** The first millisecond from `start` at which something is true. */
export function firstTime(start: number, isTrue: (time: number) => boolean): number {
  let time = start;
  while (!isTrue(time)) time += 0.001;
  return time;
}
