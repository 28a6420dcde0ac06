/** The page's light palette, by the names of its custom properties. A test holds the two alike. */
export const PRINT_COLORS: Record<string, string> = {
  surface: "#ffffff",
  ink: "#1b1f24",
  muted: "#59616b",
  line: "#dcdedc",
  grid: "#ecedeb",
  edge: "#8b929a",
  accent: "#0b62a4",
  success: "#14796b",
  failure: "#b8323f",
  warning: "#855400",
  timer: "#737a83",
  "monitor-0": "#0072b2",
  "monitor-1": "#d55e00",
  "monitor-2": "#009e73",
  "monitor-3": "#b9569a",
  "monitor-4": "#b98200",
  "monitor-5": "#3a9fd8",
  "monitor-6": "#4b3a9c",
  "monitor-7": "#7a4a21",
};

/** From var(--ink) to #1b1f24. */
export const printColor = (color: string): string => PRINT_COLORS[color.slice("var(--".length, -1)];
