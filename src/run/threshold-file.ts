import * as z from "zod";
import { listSome } from "../basics/arrays";
import { type Problem, quote } from "../formats/refusal";
import { validate } from "./json-file";
import { type MonitorDefinition, monitorSchema, PROTOCOL_FILE, RUN_FORMAT } from "./manifest";

export const THRESHOLD_FORMAT = 1;

const stepsSchema = z
  .strictObject({
    times: z.array(z.number()).min(1).describe("Rising from 0: the first time at which each value applies."),
    values: z.array(z.number()).min(1).describe("In the sign of the logged column, after the transform."),
  })
  .refine(({ times, values }) => times.length === values.length, "expected as many values as times")
  .refine(
    ({ times }) => times.every((time, i) => (i === 0 ? time === 0 : time > times[i - 1])),
    "expected times that start at 0 and rise",
  );

/** A threshold over time. A constant has one step. */
export type Steps = z.infer<typeof stepsSchema>;

// z.record would drop a task named __proto__.
const tasksSchema = z
  .custom<Record<string, Steps>>(
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
    "expected times and values for each task",
  )
  .superRefine((tasks, context) => {
    for (const [task, steps] of Object.entries(tasks)) {
      for (const { message, path } of stepsSchema.safeParse(steps, { jitless: true }).error?.issues ?? []) {
        context.addIssue({ code: "custom", message, path: [task, ...path] });
      }
    }
  });

export const thresholdFileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    format: z.literal(THRESHOLD_FORMAT),
    monitor: monitorSchema.omit({ alarmTime: true, threshold: true }),
    timeUnit: z.string().min(1).optional(),
    alpha: z.number().gt(0).lt(1).describe("The target false-alarm rate."),
    successes: z.int().nonnegative().describe("How many successes set it; 0 for a threshold set by hand."),
    all: stepsSchema.optional().describe("The threshold of every task."),
    tasks: tasksSchema.optional().describe("Or each task's own, by its name."),
    fingerprints: z
      .string()
      .regex(/^[0-9a-f ]*$/, "expected hexadecimal words")
      .optional()
      .describe("Of the successes that it was set on, so that they cannot pass for its test. A robot ignores them."),
  })
  .refine(({ all, tasks }) => !all !== !tasks, 'expected either "all" or "tasks"');

export type ThresholdFile = z.infer<typeof thresholdFileSchema>;

export const readThresholdFile = (path: string, json: unknown): ThresholdFile =>
  validate(path, json, thresholdFileSchema, THRESHOLD_FORMAT);

export const savedThresholdsSchema = z
  .array(thresholdFileSchema)
  .refine((all) => new Set(all.map(({ monitor }) => monitor.name)).size === all.length, "expected each monitor once")
  .optional()
  .describe("The contents of threshold.json files. Locking takes those that lie beside the protocol.");

const protocolPart = z.object({ savedThresholds: savedThresholdsSchema });

export const thresholdsInProtocol = (protocol: unknown): ThresholdFile[] =>
  validate(PROTOCOL_FILE, protocol ?? {}, protocolPart, RUN_FORMAT).savedThresholds ?? [];

export const isBand = ({ all, tasks = {} }: ThresholdFile): boolean =>
  (all ? [all] : Object.values(tasks)).some(({ times }) => times.length > 1);

/** What a threshold is to be used on. What is not known yet, as before a run, is undefined. */
export interface ThresholdUse {
  monitors: MonitorDefinition[];
  timeUnit: string | undefined;
  tasks: string[] | undefined;
}

const LISTED = 8;

function scoreFacts({ name, column = name, direction = "higher", transform, alarmTime }: MonitorDefinition) {
  const summed = transform === undefined ? "none" : JSON.stringify(transform);
  return { column: quote(alarmTime ?? column), transform: summed, direction: quote(direction) };
}

/** Every way in which the file is for other scores than these. `file` is where it was found. */
export function* misfitsOf(file: string, saved: ThresholdFile, use: ThresholdUse): Iterable<Problem> {
  const { monitor, timeUnit, tasks } = saved;
  const own = use.monitors.find(({ name }) => name === monitor.name);
  const remedy = `Put ${JSON.stringify(monitor)} under "monitors" in run.json, or take the threshold away.`;
  if (!own) {
    const known = listSome(
      use.monitors.map(({ name }) => quote(name)),
      LISTED,
    );
    const message = `It holds a threshold for ${quote(monitor.name)}, and the run has ${known ? `only ${known}` : "no monitor"}.`;
    yield { file, message, remedy };
    return;
  }
  const [set, now] = [scoreFacts(monitor), scoreFacts(own)];
  for (const fact of ["column", "transform", "direction"] as const) {
    if (set[fact] === now[fact]) continue;
    const message = `The threshold of ${quote(monitor.name)} was set with the ${fact} ${set[fact]}, and here it is ${now[fact]}.`;
    yield { file, message, remedy };
  }
  if (timeUnit !== undefined && use.timeUnit !== undefined && timeUnit !== use.timeUnit) {
    const message = `The threshold was set on times in ${quote(timeUnit)}, and here they are in ${quote(use.timeUnit)}.`;
    yield { file, message, remedy: 'Correct "timeUnit" in run.json, or calibrate on logs in this unit.' };
  }
  const lacking = (use.tasks ?? []).filter((task) => tasks && !Object.hasOwn(tasks, task)).map(quote);
  if (tasks && lacking.length > 0) {
    const has = listSome(Object.keys(tasks).map(quote), LISTED) || "none";
    const message = `It has a threshold for each task (${has}), but none for ${listSome(lacking, LISTED)}.`;
    yield { file, message, remedy: "Calibrate on successes of those tasks too, or with one threshold for all tasks." };
  }
}
