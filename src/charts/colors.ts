/** Marks as SVG paths, relative to their centre. Charts and their exported legends draw the same ones. */
export const OUTLINES = {
  circle: "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  square: "m-4-4h8v8h-8z",
  diamond: "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
  dot: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  up: "m0-5l5 8h-10z",
  down: "m0 5l5-8h-10z",
  left: "m-5 0l8 5v-10z",
  right: "m5 0l-8 5v-10z",
  cross: "m-3.5-3.5l7 7m0-7l-7 7",
};

export type Shape = keyof typeof OUTLINES;

export interface Style {
  color: string;
  dashed?: boolean;
  /** A thin line, for context. */
  thin?: boolean;
  shape?: Shape;
}

const PALETTE_SIZE = 8;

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
