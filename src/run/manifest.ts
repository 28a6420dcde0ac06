import * as z from "zod";
import { SPLITS } from "./episodes";
import { AXES, BODIES, SENSOR_CHANNELS } from "./sensor-log";

export const MANIFEST_FILE = "run.json";
export const PROTOCOL_FILE = "protocol.json";
export const THRESHOLD_FILE = "threshold.json";
export const RUN_FORMAT = 1;

const name = z.string().min(1);
const column = (meaning: string) => name.nullable().optional().describe(meaning);
const columns = (meaning: string) =>
  z
    .union([name, z.array(name).min(1)])
    .nullable()
    .optional()
    .describe(meaning);

export const monitorSchema = z.strictObject({
  name,
  column: name.optional().describe("The column of scores; the monitor's name by default."),
  direction: z.enum(["higher", "lower"]).optional().describe('Which way means "will fail"; higher by default.'),
  transform: z
    .union([z.literal("cumsum"), z.strictObject({ sum: z.int().min(1) })])
    .optional()
    .describe("A running sum over all samples so far, or over the last N."),
  alarmTime: name
    .optional()
    .describe("In place of scores: the column of its first alarm's time, or of a list of events."),
  threshold: column("The column of the monitor's own threshold; <column>_threshold by default."),
});

const sensorFileSchema = z.strictObject({
  file: name,
  columns: z.partialRecord(z.enum([...SENSOR_CHANNELS, ...AXES, "tag", "time"]), name).optional(),
  tags: z
    .partialRecord(z.enum(BODIES), z.union([name, z.int()]))
    .optional()
    .describe("For a row per detection: which tag is on what."),
});

const videoSourceSchema = z.union([
  name,
  z.strictObject({
    path: name,
    camera: name.optional(),
    from: name.optional().describe("Where episodes share a file: the column of the second at which each starts."),
    to: name.optional(),
  }),
]);

const videoAlignmentSchema = z.strictObject({
  unit: z.enum(["frames-per-sample", "frames-per-time", "seconds-per-time"]),
  ratio: z.number().positive(),
  offset: z.number().optional().describe("The frames or seconds before the first sample, or before time 0."),
  spare: z.number().optional().describe("The frames or seconds after the episode's end."),
});

/** The keys that say how logs are read. A protocol locks them. */
export const mappingSchema = z.strictObject({
  timeLimit: z.number().nonnegative().optional().describe("The end of failures that have no length."),
  clock: z.boolean().optional().describe("Whether time is a wall clock, to be restarted in each episode."),
  outcomeFrom: z.enum(["last", "any"]).optional().describe("How to read an outcome that turns back."),
  repeatedIds: z
    .enum(["separate", "last"])
    .optional()
    .describe("Where an id starts over: each time is another episode, or only the last one counts."),
  padding: z
    .enum(["blanks", "repeats", "filler", "leading"])
    .optional()
    .describe(
      "What pads episodes: blanks alone, or also their last score, a filler at their end or one at their start.",
    ),
  dropUnfinished: z.boolean().optional().describe("Leaves out episodes that the log broke off in."),
  dropCopies: z.boolean().optional().describe("Leaves out episodes that have the very scores of another."),
  onsetScale: z.number().positive().optional().describe("Multiplies stated onsets into the time's unit."),
  sensorTimeScale: z.number().positive().optional().describe("Multiplies the sensors' times into the time's unit."),
  gripperCommand: z.enum(["1-closes", "1-opens"]).optional().describe("The sense of gripper_command."),
  asIs: z.array(name).optional().describe('The questions that were answered with "take it as it is".'),
  derive: z
    .array(z.strictObject({ from: name, pattern: name.max(500) }))
    .max(32)
    .optional()
    .describe("New columns cut from a column, $file, $folder or $path by a template such as task{task}-ep{episode}."),
  columns: z
    .strictObject({
      episode: columns("What identifies an episode."),
      task: columns("What episodes are ranked within."),
      success: column("True for a success."),
      failed: column("True for a failure."),
      time: column("The time of a sample."),
      duration: column("When the episode ended, in the unit of time."),
      done: column("True from the episode's last real sample on."),
      sampleCount: column("How many of the episode's samples are real."),
      mask: column("True on the episode's real samples."),
      onset: column("When the failure began."),
      onsetFlag: column("True from the sample at which the failure began."),
      split: column("Test, calibration or train."),
      stream: column("A robot, a day, or a seed of the rollouts. A training seed is a repeat of a study."),
      cluster: column("The initial state: episodes of a task that share it are not independent."),
      monitor: column("Where rows are per monitor: its name."),
    })
    .optional()
    .describe("Roles that are not named here are guessed; null switches one off."),
  values: z
    .strictObject({
      split: z.record(z.string(), z.enum(SPLITS)).optional(),
      success: z.record(z.string(), z.boolean()).optional(),
      failed: z.record(z.string(), z.boolean()).optional(),
    })
    .optional()
    .describe("The meaning of other words for splits and outcomes."),
  sensors: z
    .array(z.union([name, sensorFileSchema]))
    .optional()
    .describe("Tables of tag poses and joint readings."),
  videoAlignment: videoAlignmentSchema
    .optional()
    .describe("Which frame belongs to a time; by default found from lengths."),
});

export const claimSchema = z.strictObject({
  monitor: name,
  metric: z.enum(["auc", "falseAlarmRate", "caughtRate", "medianLead"]),
  value: z.string().regex(/^-?(\d+\.?\d*|\.\d+)$/, 'expected a number in quotes, such as "0.712"'),
  task: z.string().optional(),
});

const noticeSchema = z.strictObject({
  code: z.string(),
  level: z.enum(["warning", "note"]),
  message: z.string(),
  monitor: z.string().optional(),
  finding: z.string().optional(),
  count: z.int().nonnegative().optional(),
});

export const manifestSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(RUN_FORMAT),
  name: z.string().optional(),
  origin: z.enum(["logged", "simulated"]).optional(),
  source: z.string().optional(),
  licence: z.string().optional(),
  description: z.string().optional(),
  timeUnit: name.optional(),
  files: z.array(name).optional().describe("Paths inside the run's folder, or http(s) URLs."),
  filesFor: z
    .literal("hosting")
    .optional()
    .describe('"files" serves only a web host, which cannot list a folder. Elsewhere every data file is read.'),
  ignore: z
    .array(name)
    .optional()
    .describe("Other copies of run.json, protocol.json, threshold.json, onset-edits.csv or exclusions.csv."),
  videos: z
    .union([name, z.array(videoSourceSchema).max(16)])
    .optional()
    .describe(
      "A template such as videos/{task}/{episode}.mp4, or one for each camera. By default they are looked for.",
    ),
  ...mappingSchema.shape,
  monitors: z.array(monitorSchema).optional().describe("By default, every numeric column that varies in an episode."),
  protocolDigest: z.string().optional().describe("The locked protocol that this run was made under."),
  openedAt: z.string().optional().describe("When the test suite was first opened."),
  calibrationEpisodes: z.int().min(1).optional().describe("How many the run held at that moment."),
  claims: z.array(claimSchema).optional().describe("Published figures, to be recomputed."),
  tidiedFrom: mappingSchema.optional().describe("In an exported bundle: how the original logs were read."),
  exported: z
    .strictObject({
      settings: z.string().optional(),
      leftOut: z.array(z.string()).optional(),
      notices: z.array(noticeSchema).optional(),
      audited: z.boolean().optional(),
      order: z
        .strictObject({ tasks: z.array(z.string()), streams: z.array(z.string()) })
        .optional()
        .describe("Where they were renamed: their first order, on which a hold-out and a band depend."),
      fromPaths: z
        .array(z.enum(["task", "stream", "monitor", "slice"]))
        .optional()
        .describe("Whose names were taken from the names of files or folders."),
      videoAlignment: videoAlignmentSchema.optional(),
    })
    .optional()
    .describe("In an exported bundle: what was known of the original logs and of the view."),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Mapping = z.infer<typeof mappingSchema>;
export type MonitorDefinition = z.infer<typeof monitorSchema>;
export type SensorFile = z.infer<typeof sensorFileSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type VideoSource = z.infer<typeof videoSourceSchema>;
export type VideoAlignment = z.infer<typeof videoAlignmentSchema>;
