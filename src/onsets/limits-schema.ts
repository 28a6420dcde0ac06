import * as z from "zod";
import { DEFAULT_LIMITS, type OnsetLimits } from "./limits";

const length = (fallback: number, meaning: string) => z.number().positive().default(fallback).describe(meaning);

/** Limits that are left out take their defaults. */
export const limitsSchema = z.strictObject({
  emptyWidth: length(DEFAULT_LIMITS.emptyWidth, "Fingers closer than this, in metres, hold nothing."),
  steadyWidth: length(DEFAULT_LIMITS.steadyWidth, "How far steady fingers may move, in metres."),
  slipDistance: length(DEFAULT_LIMITS.slipDistance, "How far a held object may move to or from the hand, in metres."),
  goalRadius: length(DEFAULT_LIMITS.goalRadius, "How far from the goal a released object may rest, in metres."),
  hold: z
    .number()
    .positive()
    .nullable()
    .default(DEFAULT_LIMITS.hold)
    .describe("How long a condition must last, in the run's time unit; 0.2 by default where that is seconds."),
}) satisfies z.ZodType<OnsetLimits>;
