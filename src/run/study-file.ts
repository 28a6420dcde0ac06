import * as z from "zod";
import { quote, Refusal } from "../formats/refusal";
import { validate } from "./json-file";
import { claimSchema, MANIFEST_FILE, manifestSchema } from "./manifest";

export const STUDY_FILE = "study.json";
export const STUDY_FORMAT = 1;
export const MOST_RUNS = 1000;

export const LABELS = ["benchmark", "method", "repeat", "candidate"] as const;
export type Label = (typeof LABELS)[number];
export type Labels = Partial<Record<Label, string>>;

/** The plain names of the columns and keys that hold each label, best first. */
export const LABEL_NAMES: Record<Label, string[]> = {
  benchmark: ["benchmark", "bench", "suite", "dataset", "env", "policy"],
  method: ["method", "model", "monitor", "detector", "algo", "algorithm", "variant"],
  repeat: ["repeat", "trainseed", "trainingseed", "seed", "fold", "rep"],
  candidate: ["candidate", "checkpoint", "ckpt", "epoch"],
};

const text = z.string().min(1);
const labels = <T extends z.ZodType>(value: T) => ({
  benchmark: value.optional(),
  method: value.optional(),
  repeat: value.optional(),
  candidate: value.optional(),
});

const entrySchema = z.strictObject({
  path: text.describe("A folder or a file, or a template of them."),
  ...labels(z.union([text, z.number()])),
});

export const studySchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(STUDY_FORMAT),
  ...manifestSchema.pick({ name: true, origin: true, source: true, licence: true, description: true }).shape,
  runs: z
    .array(z.union([text, entrySchema]))
    .min(1)
    .describe("Folders or files, by a template such as {benchmark}/seed{repeat}, or each with its labels."),
  monitors: z
    .union([text, z.array(text)])
    .optional()
    .describe("Labels in monitors' names, such as {method}_s{repeat}. Of several templates, the first that fits."),
  columns: z.strictObject(labels(text)).optional().describe("The columns of a long table that hold labels."),
  by: text.optional().describe('A column with one value for each episode, or "split": each value is a slice.'),
  ...manifestSchema.pick({ protocolDigest: true, openedAt: true }).shape,
  claims: z
    .array(
      claimSchema
        .omit({ monitor: true, task: true })
        .extend({ method: text, benchmark: text.optional(), slice: text.optional() }),
    )
    .optional()
    .describe("Published cells, to be recomputed. With no benchmark, the mean over all of them."),
  exported: z
    .strictObject({ settings: z.string().optional(), notes: z.array(z.string()).optional() })
    .optional()
    .describe("In an exported study: the settings of the view, and what was known of the original."),
});

export type StudyManifest = z.infer<typeof studySchema>;
export type RunEntry = z.infer<typeof entrySchema>;
export type StudyClaim = NonNullable<StudyManifest["claims"]>[number];

export const checkStudy = (json: unknown): StudyManifest => validate(STUDY_FILE, json, studySchema, STUDY_FORMAT);

export const entriesOf = ({ runs }: StudyManifest): RunEntry[] =>
  runs.map((entry) => (typeof entry === "string" ? { path: entry } : entry));

/** Inside the study's folder, which is "" itself. A run's run.json stands for its folder. */
export function pathOfEntry({ path }: RunEntry): string {
  const parts = path.split(/[/\\]/);
  if (parts[0] === "" || parts.includes("..") || /^[a-z][a-z0-9+.-]*:/i.test(path)) {
    const message = `The run ${quote(path)} lies outside the study's folder.`;
    const remedy =
      'Use a path inside the folder. For logs on the web, list them under "files" in that run\'s run.json.';
    throw new Refusal({ file: STUDY_FILE, place: "at runs", message, remedy });
  }
  return parts.filter((part) => ![".", "", MANIFEST_FILE].includes(part)).join("/");
}
