import { listSome } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import { type AlarmPolicy, alarmPolicy } from "../metrics/alarm-policy";
import { fingerprintsOf } from "../metrics/fingerprints";
import { asLogged } from "../metrics/scorer";
import type { AlarmSettings, Settings } from "../metrics/settings";
import { thresholdSetOf } from "../metrics/threshold-set";
import { CALIBRATION, TEST } from "../run/episodes";
import type { Monitor, Run } from "../run/run";
import { type Steps, THRESHOLD_FORMAT, type ThresholdFile } from "../run/threshold-file";
import { successesNeeded } from "./alarms";

type CalibrateSettings = AlarmSettings & Pick<Settings, "tasks">;

const LISTED_TASKS = 8;

function replayable({ rule, scorer: { monitor } }: AlarmPolicy): Monitor {
  if (!monitor) {
    throw new Refusal({
      message: "The timer has no score to hold against a threshold.",
      remedy: "Choose a logged monitor. To stop episodes at a fixed time, take the timer's threshold from the report.",
    });
  }
  const name = quote(monitor.name);
  if (monitor.definition.alarmTime || (rule === "logged" && monitor.definition.threshold === null)) {
    const message = `The monitor ${name} logs only its alarms, so it has no threshold to set.`;
    throw new Refusal({ message, remedy: "Log the score behind them." });
  }
  if (rule !== "logged") return monitor;
  throw new Refusal({
    message: `The monitor ${name} logs its own threshold at each sample, so there is none to save.`,
    remedy: "To set one on its scores instead, choose the rule constant or band.",
  });
}

/** Those that pass the filter, as indices. A task that was only trained on needs no threshold. */
function tasksToCover({ episodes }: Run, filter: string[]): number[] {
  const used = new Set(episodes.task.filter((_, e) => episodes.split[e] === TEST || episodes.split[e] === CALIBRATION));
  return episodes.taskNames.flatMap((name, t) => ((filter.length > 0 ? filter.includes(name) : used.has(t)) ? t : []));
}

function refuseTooFew(run: Run, settings: CalibrateSettings, policy: AlarmPolicy, short: number[]): never {
  const need = successesNeeded(policy, settings, thresholdSetOf(run, settings));
  if (settings.scope === "all")
    throw new Refusal({ message: need, remedy: "Log more successes, or raise the target." });
  const names = short.map((t) => quote(run.episodes.taskNames[t]));
  throw new Refusal({
    message: `${need} There are fewer in ${listSome(names, LISTED_TASKS)}.`,
    remedy: "Log more successes, raise the target, choose only the other tasks, or set one threshold for all.",
  });
}

function loggedSteps(policy: AlarmPolicy, task: number): Steps {
  const { times, values } = policy.stepsFor(task) as Steps;
  if (values.every(Number.isFinite)) return { times, values: values.map((value) => asLogged(policy.scorer, value)) };
  throw new Refusal({
    message: `The threshold is infinite, so ${values.includes(Infinity) ? "nothing" : "every score"} would alarm.`,
    remedy:
      policy.rule === "manual"
        ? "Give a finite one."
        : "Check the successes' scores: too many of them are infinite or missing.",
  });
}

/** The monitor's threshold under these settings, as a file that raises exactly the report's alarms. */
export function thresholdFile(run: Run, settings: CalibrateSettings, name: string): ThresholdFile {
  const policy = alarmPolicy(run, settings, name);
  const monitor = replayable(policy);
  if (policy.rule === "saved" && monitor.saved) return monitor.saved;
  const { episodes } = run;
  const byHand = policy.rule === "manual";
  const perTask = settings.scope === "task" && !byHand;
  const tasks = perTask ? tasksToCover(run, settings.tasks) : [0];
  const short = tasks.filter((t) => !policy.hasThreshold(t));
  if (short.length > 0) refuseTooFew(run, settings, policy, short);

  // Whoever moves the threshold by hand sees how every success takes it.
  const seen = byHand
    ? [...episodes.failed.keys()].filter((e) => !episodes.failed[e])
    : thresholdSetOf(run, settings).successes.filter((e) => !perTask || tasks.includes(episodes.task[e]));
  const { column, transform, direction } = monitor.definition;
  return {
    format: THRESHOLD_FORMAT,
    monitor: { name, column, ...(transform && { transform }), direction },
    ...(run.manifest.timeUnit && { timeUnit: run.manifest.timeUnit }),
    alpha: settings.alpha,
    successes: byHand ? 0 : seen.length,
    ...(perTask
      ? { tasks: Object.fromEntries(tasks.map((t) => [episodes.taskNames[t], loggedSteps(policy, t)])) }
      : { all: loggedSteps(policy, 0) }),
    fingerprints: fingerprintsOf(monitor, seen),
  };
}
