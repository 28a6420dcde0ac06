import { formatCount } from "../formats/counts";
import { quote } from "../formats/refusal";
import { listMonitors, onlyMonitor } from "../library/calibrate";
import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import { loadPaths } from "../node/read-paths";
import { MOST_PLANNED } from "../planning/assumptions";
import { expectedFromPilot } from "../planning/pilot";
import { planSuite, type SuitePlan } from "../planning/plan";
import {
  CALIBRATION_HEADER,
  calibrationCells,
  describeCalibration,
  describeExpected,
  describePower,
  formatPower,
} from "../planning/words";
import { EXPECTED_RANGES, type Expected, type Range } from "../protocol/schema";
import { protocolOf } from "../protocol/settings-of";
import { type Run, TIMER } from "../run/run";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { changesOf, settingsFor } from "./settings";
import { alignedTable, oneLine, print, warn } from "./terminal";

type Allowed = [wording: string, holds: (value: number) => boolean];

const COUNT: Allowed = [
  "a whole number from 1 to 100,000",
  (value) => Number.isInteger(value) && value >= 1 && value <= MOST_PLANNED,
];
const SHARE: Allowed = ["a share between 0 and 1, such as 0.05 for 5%", (value) => value > 0 && value < 1];
const within = (what: string, [lowest, highest]: Range, example: string): Allowed => [
  `${what} from ${lowest} to ${highest}, such as ${example}`,
  (value) => value >= lowest && value <= highest,
];
const AUC = within("an AUC", EXPECTED_RANGES.auc, "0.75");

const NUMBERS = {
  tasks: COUNT,
  episodes: COUNT,
  "calibration-successes": COUNT,
  "failure-rate": within("a share", EXPECTED_RANGES.failureRate, "0.3 for 30%"),
  auc: AUC,
  "against-auc": AUC,
  correlation: within("a number", EXPECTED_RANGES.correlation, "0.5"),
  power: SHARE,
  level: SHARE,
} satisfies Record<string, Allowed>;

function numberOf(call: Call, name: keyof typeof NUMBERS): number | undefined {
  const [text, [wording, holds]] = [flagOf(call, name), NUMBERS[name]];
  if (text === undefined) return undefined;
  if (text.trim() !== "" && holds(Number(text))) return Number(text);
  throw new UsageError(`--${name} takes ${wording}, not ${quote(text)}.`);
}

interface Basis {
  tasks: number;
  expected: Expected;
  settings: Settings;
  /** Whose figures a pilot gave. */
  pilot?: { name: string; origin: string; monitor: string; against: string };
}

function refuseFlags(call: Call, names: string[], why: string): void {
  const given = names.find((name) => hasFlag(call, name));
  if (given) throw new UsageError(`--${given} ${why}`);
}

function assumed(call: Call): Basis {
  refuseFlags(call, ["monitor", "against", "task", "stream", "window"], "needs a pilot run.");
  const names = ["tasks", "failure-rate", "auc", "against-auc", "correlation"] as const;
  const [tasks, failureRate, auc, againstAuc, correlation] = names.map((name) => numberOf(call, name));
  if (tasks === undefined || failureRate === undefined || auc === undefined) {
    throw new UsageError("Name a pilot run, or give --tasks, --failure-rate and --auc.");
  }
  if (againstAuc === undefined) refuseFlags(call, ["correlation"], "is of two monitors, and needs --against-auc.");
  const settings = settingsFromText(changesOf(call), DEFAULT_SETTINGS);
  return { tasks, expected: { failureRate, auc, againstAuc, correlation }, settings };
}

/** The test that a pilot is read for: as chosen, or its own primary test, or its only monitor against the timer. */
function testOfPilot(run: Run, call: Call): { monitor: string; against: string } {
  const [chosen, against] = [flagOf(call, "monitor"), flagOf(call, "against")];
  const primary = chosen === undefined ? protocolOf(run)?.primary : undefined;
  const others = { ...run, monitors: run.monitors.filter(({ name }) => name !== against) };
  const monitor = chosen ?? primary?.monitor ?? onlyMonitor(others);
  if (monitor === null) throw new UsageError(`Choose a monitor with --monitor: ${listMonitors(others)}.`);
  return { monitor, against: against ?? primary?.against ?? TIMER };
}

async function piloted(call: Call): Promise<Basis> {
  const stated = ["failure-rate", "auc", "against-auc", "correlation"];
  refuseFlags(call, stated, "is taken from the pilot. Give the one or the other.");
  const run = await loadPaths(call.paths);
  const settings = settingsFor(run, call);
  const test = testOfPilot(run, call);
  const expected = expectedFromPilot(run, settings, test);
  for (const { level, message } of run.notices) if (level === "warning") warn(oneLine(`Warning: ${message}`));
  return {
    tasks: numberOf(call, "tasks") ?? (expected.pilot?.tasks.length as number),
    expected,
    settings,
    pilot: { name: run.name, origin: run.manifest.origin ?? "logged", ...test },
  };
}

function planText(plan: SuitePlan, pilot: Basis["pilot"]): string {
  const { tasks, episodesPerTask, expected, curve, calibration } = plan;
  const rows = curve
    .filter(({ episodesPerTask: own }, i) => own === episodesPerTask || (curve[i + 1]?.power ?? 1) >= 0.1)
    .map((point) => [
      formatCount(point.episodesPerTask),
      formatCount(point.episodesPerTask * tasks),
      formatPower(point.power),
      point.episodesPerTask === episodesPerTask ? "this plan" : "",
    ]);
  return [
    pilot && oneLine(`Pilot: ${pilot.name} (${pilot.origin}), ${pilot.monitor} against ${pilot.against}.`),
    `${describePower(plan)}\n${describeExpected(expected)}`,
    alignedTable({ header: ["Episodes a task", "In all", "Power", ""], rows }),
    describeCalibration(calibration),
    alignedTable({ header: CALIBRATION_HEADER, rows: calibration.sizes.map(calibrationCells) }),
    episodesPerTask &&
      `For protocol.json:\n  "episodesPerTask": ${episodesPerTask},\n  "expected": ${JSON.stringify(expected)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export async function plan(call: Call): Promise<void> {
  const asked = {
    episodesPerTask: numberOf(call, "episodes"),
    wantedPower: numberOf(call, "power"),
    level: numberOf(call, "level"),
    calibrationSuccesses: numberOf(call, "calibration-successes"),
  };
  const { tasks, expected, settings, pilot } = call.paths.length > 0 ? await piloted(call) : assumed(call);
  const { weighting, alpha, rule, scope } = settings;
  const result = planSuite({ tasks, expected, weighting, alpha, rule, scope, ...asked });
  print(hasFlag(call, "json") ? JSON.stringify({ ...result, pilot }, null, 2) : planText(result, pilot));
}
