import type { OnsetLimits } from "../../onsets/limits";

export const LIMITS: [name: keyof OnsetLimits, label: string, meaning: string][] = [
  ["emptyWidth", "Empty width", "Fingers closer than this hold nothing."],
  ["steadyWidth", "Steady width", "Fingers that move less than this are steady."],
  ["slipDistance", "Slip distance", "A held object has slipped once its distance from the hand changes by more."],
  ["goalRadius", "Goal radius", "An object that rests farther from the goal is misplaced."],
  ["hold", "Hold", "How long steady fingers, or a condition on tags, must last."],
];

export const limitLabel = (name: keyof OnsetLimits, label: string, timeUnit: string): string =>
  `${label} (${name === "hold" ? timeUnit : "m"})`;
