/** Marks as SVG paths, relative to their centre. Charts and their exported legends draw the same ones. */
export const OUTLINES = {
  circle: "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  square: "m-4-4h8v8h-8z",
  diamond: "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
  cross: "m-3.5-3.5l7 7m0-7l-7 7",
};
