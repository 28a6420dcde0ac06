import { formatCount } from "./counts";
import { Refusal } from "./refusal";

export const LIMITS = {
  files: 20_000,
  tables: 512,
  columns: 4096,
  nesting: 64,
  bytes: 2 ** 31,
  /** One row, or one JSON document, must fit in a string. */
  rowBytes: 500_000_000,
  /** In one JSON document, which is parsed whole. */
  jsonObjects: 10_000_000,
  jsonValues: 45_000_000,
  rows: 40_000_000,
  /** Numbers held, at eight bytes each: what keeps a browser tab alive. */
  values: 140_000_000,
  episodes: 500_000,
  monitors: 256,
};

const WORDS: Record<keyof typeof LIMITS, [what: string, remedy: string]> = {
  files: ["files", "Join them into fewer files, or open part of the run."],
  tables: ["different sets of columns", "Give the files of one kind the same columns."],
  columns: ["columns", "Save only the columns that you need."],
  nesting: ["levels of nesting", "Save the records flat, or as a list of steps per episode."],
  bytes: ["bytes once unpacked", "Save only the columns that you need, or use Parquet."],
  rowBytes: ["bytes in one row or JSON document", "Look for an unclosed quote, or save it as JSON Lines."],
  jsonObjects: ["objects and lists in one JSON document", "Save it as JSON Lines, a line for each episode or step."],
  jsonValues: ["values in one JSON document", "Save it as JSON Lines, a line for each episode or step."],
  rows: ["rows or samples", "Open part of the run, or log less often."],
  values: ["numbers (samples × columns in use)", 'List the ones that you need under "monitors" in run.json.'],
  episodes: ["episodes", "Check which column is taken for the episode, or open part of the run."],
  monitors: ["monitors", 'List the ones that you need under "monitors" in run.json.'],
};

export function checkLimit(limit: keyof typeof LIMITS, count: number, file?: string): void {
  if (count <= LIMITS[limit]) return;
  const [what, remedy] = WORDS[limit];
  throw new Refusal({ file, message: `The limit of ${formatCount(LIMITS[limit])} ${what} is passed.`, remedy });
}
