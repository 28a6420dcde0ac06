import type { SettingKey } from "../metrics/settings-text";
import { type Command, type Flag, hasFlag } from "./call";
import { print } from "./terminal";

const json: Flag = { help: "print JSON" };

const format: Flag = { value: "FORMAT", help: "text, json, csv, markdown, latex or methods" };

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

export const COMMANDS = new Map(
  Object.entries<Command>({
    report: {
      operand: "PATH...",
      summary: "Answer in words, then print ranking, false alarms and timing beside the timer's.",
      flags: {
        json,
        format,
        "by-task": { help: "give the ranking within each task" },
        monitor: { value: "NAME", help: "the monitor that the text answers for; the primary or first one by default" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./report")).report,
    },
    inspect: {
      operand: "PATH...",
      summary: "Print what each file and column was taken for.",
      flags: { json },
      load: async () => {
        const { inspect } = await import("./inspect");
        return async (call) => print(await inspect(call.paths, hasFlag(call, "json")));
      },
    },
    map: {
      operand: "PATH",
      summary: "Ask what the logs leave open, and write the answers to run.json.",
      flags: { study: { help: "take the folder for several runs: ask once for all, and write study.json too" } },
      load: async () => async (call) =>
        hasFlag(call, "study")
          ? (await import("./map-study")).mapStudy(call.paths[0])
          : (await import("./map")).map(call),
    },
    onsets: {
      operand: "PATH...",
      summary: "Print when each failure began, and how.",
      flags: { json, "onset-limit": SETTING_FLAGS["onset-limit"] },
      load: async () => (await import("./onsets")).onsets,
    },
    table: {
      operand: "STUDY...",
      summary: "Print methods by benchmarks, as means over seeds with their intervals.",
      flags: {
        json,
        format,
        measure: { value: "MEASURE", help: "ranking, pooled, alarms, timing or lead" },
        by: { value: "COLUMN", help: "slice the episodes by this column, or by split" },
        whole: { help: "leave the slices out" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./table")).table,
    },
    compare: {
      operand: "STUDY...",
      summary: "Hold one method or monitor against another: ranking, catches and timing.",
      flags: {
        json,
        format,
        method: { value: "NAME", help: "the first of the two; needed where there are more" },
        against: { value: "NAME", help: "the second; the only other one, or else the timer, by default" },
        "by-task": { help: "give the difference within each task" },
        episodes: { help: "list the episodes that only one gets right" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./compare")).compare,
    },
    calibrate: {
      operand: "PATH...",
      summary: "Set a monitor's threshold on logged successes, and write it out for the robot.",
      flags: {
        monitor: { value: "NAME", help: "the monitor; needed where the run has several" },
        output: { short: "o", value: "FILE", help: "threshold.json; without it, the file is printed" },
        force: { help: "replace a file that exists" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./calibrate")).calibrate,
    },
    lock: {
      operand: "PROTOCOL",
      summary: "Write out a protocol.json in full, lock it and print its digest.",
      flags: {},
      load: async () => (await import("./lock")).lock,
    },
    start: {
      operand: "RUN",
      summary: "Cite the locked protocol in run.json, just before the test suite is run.",
      flags: {},
      load: async () => (await import("./start")).start,
    },
    verify: {
      operand: "PATH...",
      summary: "Recompute a run's claims. Exit with 1 if one fails, or on a protocol mismatch.",
      flags: { json, "require-registered": { help: "also fail a run that cites no protocol" } },
      load: async () => (await import("./verify")).verify,
    },
    export: {
      operand: "RUN...",
      summary: "Write a run or a study as one HTML file, a tidy bundle or a static site.",
      flags: {
        output: { short: "o", value: "OUTPUT", help: "result.html, run.zip or folder/" },
        anonymous: { help: "leave out names, addresses and paths, for blind review" },
        videos: { value: "WHICH", help: "carry videos: all, failures, or TASK/EPISODE; repeatable" },
        force: { help: "replace files that exist" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./export")).exportRuns,
    },
    open: {
      operand: "PATH...",
      summary: "Serve the app with this run on 127.0.0.1, and open the browser.",
      flags: {
        port: { value: "PORT", help: "listen on this port; any free one by default" },
        "no-browser": { help: "only print the address" },
      },
      load: async () => (await import("./open")).open,
    },
  }),
);
