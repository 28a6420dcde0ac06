import type { OUTLINES } from "../export/shapes";

export type Shape = keyof typeof OUTLINES;

export interface Style {
  color: string;
  dashed?: boolean;
  shape?: Shape;
}

export interface LegendItem extends Style {
  label: string;
}

const PALETTE_SIZE = 8;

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
