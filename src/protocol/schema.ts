import * as z from "zod";
import { settingsSchema } from "../metrics/settings-schema";
import { validate } from "../run/json-file";
import { mappingSchema, monitorSchema, PROTOCOL_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import { savedThresholdsSchema } from "../run/threshold-file";

export const PROTOCOL_FORMAT = 1;

/** With a zone, since a time without one would mean another moment on a reviewer's machine. */
export const momentSchema = z.iso.datetime({ offset: true, error: "expected a time such as 2026-11-02T09:00:00Z" });

const names = (meaning: string) => z.array(z.string()).min(1).optional().describe(meaning);

const test = {
  against: z.string().min(1).default(TIMER),
  level: z.number().gt(0).lt(1).default(0.05).describe("The two-sided significance level."),
};

export const MEASURES = ["ranking", "timing", "lead"] as const;
export type Measure = (typeof MEASURES)[number];

const primarySchema = z
  .strictObject({
    monitor: z.string().min(1),
    ...test,
    measure: z
      .enum(MEASURES)
      .optional()
      .describe("Which ranks failures higher (the default), alarms first, or has the longer lead."),
  })
  .refine(({ monitor, against }) => monitor !== against, "expected two different monitors");

export type Range = [lowest: number, highest: number];

/** What a plan may expect, in the file, the form and the command alike. */
export const EXPECTED_RANGES = {
  failureRate: [0.01, 0.99],
  auc: [0, 1],
  correlation: [-0.999, 0.999],
} satisfies Record<string, Range>;

const within = ([lowest, highest]: Range) => z.number().min(lowest).max(highest);
const auc = within(EXPECTED_RANGES.auc);

export const expectedSchema = z.strictObject({
  failureRate: within(EXPECTED_RANGES.failureRate),
  auc,
  againstAuc: auc.optional().describe("Of the other monitor. Without it, the test is against the timer."),
  correlation: within(EXPECTED_RANGES.correlation).optional().describe("Of the two monitors' peaks; 0.5 by default."),
  pilot: z
    .strictObject({
      tasks: z
        .array(z.tuple([z.int().min(0), z.int().min(0)]))
        .min(1)
        .describe("Each task's failures and successes."),
      worth: z.tuple([z.number().positive(), z.number().positive()]).describe("Of each AUC, in independent trials."),
      spread: z.number().min(1).max(100).default(1).describe("Its variance, as a multiple of that of normal peaks."),
    })
    .optional()
    .describe("Where the figures come from a pilot: how far its luck may have moved them."),
});

/** What a suite is expected to be like. It gives the plan's power, and moves no figure. */
export type Expected = z.infer<typeof expectedSchema>;

const labels = z.array(z.union([z.string(), z.number().transform(String)])).min(1);

const studyPlanSchema = z
  .strictObject({
    benchmarks: labels,
    methods: z
      .array(z.strictObject({ name: z.string().min(1), repeats: labels.optional(), candidates: labels.optional() }))
      .min(1)
      .describe("Each is to have exactly these repeats and candidates on every benchmark. Others may be added later."),
    primary: z
      .strictObject({ method: z.string().min(1), ...test })
      .optional()
      .describe("The one comparison that gets a verdict: the mean difference over the benchmarks."),
  })
  .refine(
    ({ methods, primary }) =>
      !primary ||
      (primary.method !== primary.against &&
        [primary.method, primary.against].every((one) => one === TIMER || methods.some(({ name }) => name === one))),
    "expected a primary test between two of its methods, or one and the timer",
  );

export const protocolSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(PROTOCOL_FORMAT),
  ...settingsSchema.omit({ tasks: true, streams: true, onsetEdits: true }).partial().shape,
  monitors: z
    .array(monitorSchema)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "expected each name once")
    .refine((all) => all.every(({ name }) => name !== TIMER), `expected no monitor named ${TIMER}, which is built in`)
    .optional()
    .describe("The registered monitors. Others may be added to the run later, marked as not registered."),
  savedThresholds: savedThresholdsSchema,
  ...mappingSchema.shape,
  tasks: names("The planned test tasks."),
  streams: names("The planned streams."),
  episodesPerTask: z.int().min(1).optional().describe("The planned test episodes of each task, over all streams."),
  calibrationSuccesses: z.int().min(1).optional().describe("The run is to hold at least so many, over all tasks."),
  expected: expectedSchema.optional().describe("What the plan's power is worked out from."),
  videoOnsets: z
    .boolean()
    .optional()
    .describe("Every test failure with no measured onset is to be marked from its video, with the scores hidden."),
  primary: primarySchema.optional().describe("The one comparison that gets a verdict."),
  study: studyPlanSchema.optional().describe("For a study: its planned table."),
  registration: z.string().optional().describe("Where the protocol was made public, such as a commit's address."),
  lockedAt: momentSchema.optional().describe("Written by locking."),
  anonymous: z.literal(true).optional().describe("Written by an anonymous export: the same rules under other names."),
});

export type Protocol = z.infer<typeof protocolSchema>;

export function readProtocol(json: unknown): Protocol {
  return validate(PROTOCOL_FILE, json, protocolSchema, PROTOCOL_FORMAT);
}
