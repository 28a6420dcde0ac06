import * as z from "zod";
import { limitsSchema } from "../onsets/limits-schema";
import { REVIEWS, SPLITS } from "../run/episodes";
import { type RankingWindow, RULES, SCOPES, type Settings, WEIGHTINGS } from "./settings";
import { parseWindow, WINDOW_FORMS } from "./settings-text";

const share = z.number().gt(0).lt(1);
const jsonNumber = z.union([z.number(), z.enum(["Infinity", "-Infinity"])]);

const windowSchema = z
  .string()
  .refine((text) => parseWindow(text) !== null, `expected ${WINDOW_FORMS}`)
  .describe(`How much of each episode is ranked: ${WINDOW_FORMS}.`) as z.ZodType<RankingWindow, string>;
const weightingSchema = z.enum(WEIGHTINGS).describe("Weigh tasks by their number of pairs, or all alike.");
const alphaSchema = share.describe("The target false-alarm rate.");
const ruleSchema = z.enum(RULES).describe("How thresholds are set.");
const scopeSchema = z.enum(SCOPES).describe("One threshold for all tasks, or one for each.");
const holdOutSchema = z
  .strictObject({ share, seed: z.int().nonnegative() })
  .describe("With no calibration split: the seeded share of each task's successes that sets the threshold.");

// z.record would drop a monitor named __proto__.
const thresholdsSchema = z.custom<Settings["thresholds"]>(
  (value) =>
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((threshold) => jsonNumber.safeParse(threshold).success),
  "expected a number for each monitor",
);

export const onsetEditSchema = z.strictObject({
  task: z.string(),
  episode: z.string(),
  stream: z.string(),
  split: z.enum(SPLITS),
  review: z.enum(REVIEWS),
  onset: z.number().nonnegative().nullable(),
  alignment: z.string().optional(),
});

export const settingsSchema = z.strictObject({
  window: windowSchema,
  weighting: weightingSchema,
  alpha: alphaSchema,
  rule: ruleSchema,
  scope: scopeSchema,
  holdOut: holdOutSchema.nullable(),
  thresholds: thresholdsSchema,
  tasks: z.array(z.string()),
  streams: z.array(z.string()),
  onsets: limitsSchema,
  onsetEdits: z.array(onsetEditSchema),
}) satisfies z.ZodType<Settings>;
