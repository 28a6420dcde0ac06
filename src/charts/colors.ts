/** A circle's radius, or lines through corners given as x, y, x, y. In pixels, from the mark's centre. */
export const SHAPES = {
  circle: 4.5,
  dot: 3,
  square: [[-4, -4, 4, -4, 4, 4, -4, 4]],
  diamond: [[0, -5.5, 5.5, 0, 0, 5.5, -5.5, 0]],
  up: [[0, -5, 5, 3, -5, 3]],
  down: [[0, 5, 5, -3, -5, -3]],
  left: [[-5, 0, 3, 5, 3, -5]],
  right: [[5, 0, -3, 5, -3, -5]],
  cross: [
    [-3.5, -3.5, 3.5, 3.5],
    [3.5, -3.5, -3.5, 3.5],
  ],
};

export type Shape = keyof typeof SHAPES;

/** As an SVG path that starts from the mark's centre. */
export function outlineOf(shape: Shape): string {
  const own = SHAPES[shape];
  if (typeof own === "number") return `m${-own} 0a${own} ${own} 0 1 0 ${2 * own} 0a${own} ${own} 0 1 0 ${-2 * own} 0`;
  // Closing a line leads back to its start, and the last move back to the centre.
  const lineOf = (line: number[]): string =>
    `m${line.map((value, i) => value - (line[i - 2] ?? 0)).join(" ")}zm${-line[0]} ${-line[1]}`;
  return own.map(lineOf).join("");
}

export interface Style {
  color: string;
  dashed?: boolean;
  /** A thin line, for context. */
  thin?: boolean;
  shape?: Shape;
}

/** So many monitors can be told apart in one chart. */
export const PALETTE_SIZE = 8;

export type StyleOf = (monitor: string) => Style;

export const TIMER_STYLE = { color: "var(--timer)", dashed: true };
export const SUCCESS = { color: "var(--success)", shape: "circle" } as const;
export const FAILURE = { color: "var(--failure)", shape: "cross" } as const;
export const DASHES = "5 4";

/** A monitor keeps the colour of its position in the run. The timer is the last, and always grey and dashed. */
export function monitorStyle(monitors: string[], name: string): { color: string; dashed: boolean } {
  const position = monitors.indexOf(name);
  const isLogged = position >= 0 && position < monitors.length - 1;
  return isLogged ? { color: `var(--monitor-${position % PALETTE_SIZE})`, dashed: false } : TIMER_STYLE;
}
