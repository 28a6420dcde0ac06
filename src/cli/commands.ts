import type { SettingKey } from "../metrics/settings-text";
import { type Command, type Flag, hasFlag } from "./call";

const json: Flag = { help: "print JSON" };

const format: Flag = { value: "FORMAT", help: "text, json, csv, markdown, latex, methods or methods-latex" };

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
      load: async () => (await import("./inspect")).inspect,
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
    plan: {
      operand: "[PILOT]",
      summary: "Say how many episodes a suite needs, from a pilot run or from assumptions.",
      flags: {
        json,
        tasks: { value: "COUNT", help: "how many tasks the suite has; as many as the pilot by default" },
        episodes: { value: "COUNT", help: "give the power of so many test episodes a task" },
        power: { value: "SHARE", help: "find the fewest episodes for this power; 0.8 by default" },
        level: { value: "SHARE", help: "the primary test's level; 0.05 by default" },
        "failure-rate": { value: "SHARE", help: "with no pilot: the share of episodes that fail" },
        auc: { value: "AUC", help: "with no pilot: the monitor's true AUC" },
        "against-auc": { value: "AUC", help: "with no pilot: test against a monitor of this AUC, not the timer" },
        correlation: { value: "R", help: "of those two monitors' peaks; 0.5 by default" },
        monitor: { value: "NAME", help: "the pilot's monitor; its primary or only one by default" },
        against: { value: "NAME", help: "test it against this monitor of the pilot, not the timer" },
        "calibration-successes": { value: "COUNT", help: "also give the range of rates for so many" },
        ...Object.fromEntries(
          (["window", "weighting", "alpha", "rule", "scope", "task", "stream"] as const).map((key) => [
            key,
            SETTING_FLAGS[key],
          ]),
        ),
      },
      load: async () => (await import("./plan")).plan,
    },
    lock: {
      operand: "PROTOCOL",
      summary: "Write out a protocol.json in full, lock it, and print its digest and power.",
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
    figures: {
      operand: "PATH...",
      summary: "Write the charts of a run or a study as PDF and SVG, with their data and captions.",
      flags: {
        output: { short: "o", value: "FOLDER", help: "figures/" },
        width: { value: "INCHES", help: "of a column; 3.25 by default" },
        monitor: { value: "NAME", help: "chart only this monitor or method; repeatable; the first 8 by default" },
        against: { value: "NAME", help: "what they are held against, task by task; the timer by default" },
        "by-task": { help: "add each task's ROC curve, peaks and traces" },
        episode: { value: "TASK/EPISODE", help: "add this episode's scores and sensors; repeatable" },
        force: { help: "replace files that exist" },
        ...SETTING_FLAGS,
      },
      load: async () => (await import("./figures")).figures,
    },
    export: {
      operand: "RUN...",
      summary: "Write a run or a study as one HTML file, a tidy bundle or a static site.",
      flags: {
        output: { short: "o", value: "OUTPUT", help: "result.html, run.zip or folder/" },
        anonymous: { help: "for blind review: only numbers and the names that it lists; without -o, just the list" },
        rename: { value: "[KIND:]NAME=NEW", help: "with --anonymous, call a listed name otherwise; repeatable" },
        keep: { value: "KIND", help: "with --anonymous, keep such names though they come from files; repeatable" },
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
        watch: { help: "follow the run while it is written" },
        port: { value: "PORT", help: "listen on this port; any free one by default" },
        "no-browser": { help: "only print the address" },
      },
      load: async () => (await import("./open")).open,
    },
  }),
);
