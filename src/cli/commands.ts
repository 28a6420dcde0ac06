import type { SettingKey } from "../metrics/settings-text";

/** A switch, or with `value` a flag that takes one. */
export interface Flag {
  help: string;
  value?: string;
  short?: string;
}

export interface Call {
  paths: string[];
  /** In the order given. A switch has the value "". */
  flags: [string, string][];
}

export interface Command {
  /** A plural, which ends in "...", takes several. */
  operand: string;
  summary: string;
  flags: Record<string, Flag>;
  load(): Promise<(call: Call) => Promise<void>>;
}

const json: Flag = { help: "print JSON" };

const SETTING_FLAGS = {
  window: {
    value: "WINDOW",
    help: "shortest-success, shortest-episode, matched-pairs, whole, fraction:F or time:T",
  },
  weighting: { value: "pairs|tasks", help: "weigh tasks by their pairs, or all alike" },
  alpha: { value: "RATE", help: "the target false-alarm rate, such as 0.05" },
  rule: { value: "auto|constant|band", help: "how thresholds are set" },
  scope: { value: "all|task", help: "one threshold, or one for each task" },
  "hold-out": { value: "SHARE[:SEED]", help: "with no calibration split, set thresholds on this share of successes" },
  threshold: { value: "MONITOR=VALUE", help: "set a monitor's threshold by hand; repeatable" },
  task: { value: "NAME", help: "report on this task only; repeatable" },
  stream: { value: "NAME", help: "report on this stream only; repeatable" },
  "onset-limit": { value: "LIMIT=VALUE", help: "a limit of the onset rules, such as hold=0.3; repeatable" },
  "onset-edit": { value: "JSON", help: 'an edit as [task, episode, stream, split, "edited", onset]; repeatable' },
} satisfies Record<SettingKey, Flag>;

export const COMMANDS = new Map<string, Command>(
  Object.entries({
    report: {
      operand: "PATH...",
      summary: "Print ranking, false alarms and lead time, each beside the timer's.",
      flags: {
        json,
        format: { value: "FORMAT", help: "text, json, csv, markdown, latex or methods" },
        "by-task": { help: "give the ranking within each task" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./report")).report,
    },
  } satisfies Record<string, Command>),
);

/** The last value given, or undefined. */
export function flagOf({ flags }: Call, name: string): string | undefined {
  return flags.findLast(([key]) => key === name)?.[1];
}

export const hasFlag = (call: Call, name: string): boolean => flagOf(call, name) !== undefined;

/** The command was called wrongly, as opposed to being given bad files. */
export class UsageError extends Error {}
