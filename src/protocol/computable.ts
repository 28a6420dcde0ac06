import { counted, formatCount } from "../formats/counts";
import { type Problem, quote, Refusal } from "../formats/refusal";
import { successesNeededFor } from "../metrics/calibration";
import { FEWEST_TO_COMPARE } from "../metrics/statistics";
import { withProtocol } from "../run/files/manifests";
import { type Manifest, PROTOCOL_FILE, RUN_FORMAT, THRESHOLD_FILE } from "../run/manifest";
import { TIMER } from "../run/run";
import { parseTemplate } from "../run/template";
import { misfitsOf } from "../run/threshold-file";
import { someNames } from "./names";
import type { Protocol } from "./schema";
import { protocolSettings } from "./settings-of";

const fault = (key: string, message: string, remedy: string): Problem => ({
  file: PROTOCOL_FILE,
  place: `at ${key}`,
  message,
  remedy,
});

/** With no list of monitors, any name may turn up in the logs. */
export function* strayThresholds({ thresholds = {} }: Protocol, monitors: Manifest["monitors"]): Iterable<Problem> {
  const stray = Object.keys(thresholds).filter((name) => name !== TIMER && monitors?.every((own) => own.name !== name));
  if (stray.length === 0) return;
  const message = `It sets a threshold for ${someNames(stray)}, and defines no such monitor.`;
  yield fault("thresholds", message, "Give the threshold its monitor's name, define that monitor, or take it away.");
}

function* unusedThresholds(protocol: Protocol, timeUnit: string | undefined): Iterable<Problem> {
  const { savedThresholds = [], monitors = [], tasks, rule, thresholds = {} } = protocol;
  for (const saved of savedThresholds) yield* misfitsOf(THRESHOLD_FILE, saved, { monitors, tasks, timeUnit });
  for (const { name } of savedThresholds.map(({ monitor }) => monitor)) {
    const message = `It would leave the saved threshold of ${quote(name)} unused.`;
    const remedy = 'Keep the rule "auto" and set no threshold of that monitor by hand, or take the saved one away.';
    if (rule !== "auto" || Object.hasOwn(thresholds, name)) yield { file: PROTOCOL_FILE, message, remedy };
  }
}

/** What the loader would say of the protocol's own keys, in the protocol's name. */
function* unreadable(protocol: Protocol): Iterable<Problem> {
  try {
    for (const { pattern } of withProtocol({ format: RUN_FORMAT }, protocol).derive ?? []) parseTemplate(pattern);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield* error.problems.map((problem) => ({ ...problem, file: PROTOCOL_FILE }));
  }
}

/** Plans that no run can keep, or under which the primary test can have no verdict. */
function* hopeless(protocol: Protocol): Iterable<Problem> {
  const { tasks, streams, episodesPerTask, calibrationSuccesses, columns, expected, primary, study } = protocol;
  const taskCount = tasks && new Set(tasks).size;
  const planned = taskCount && episodesPerTask ? taskCount * episodesPerTask : Infinity;
  const fewest = 2 * FEWEST_TO_COMPARE;
  if ((primary || study?.primary) && (planned < fewest || episodesPerTask === 1)) {
    const need = `${FEWEST_TO_COMPARE} failures and ${FEWEST_TO_COMPARE} successes in tasks that have both`;
    const message = `The primary test needs ${need}, which the planned episodes cannot give.`;
    yield fault("episodesPerTask", message, "Plan more; timertrap plan says how many.");
  }
  const against = (primary ?? study?.primary)?.against;
  if (expected && against !== undefined && (against === TIMER) !== (expected.againstAuc === undefined)) {
    const message = `It is for a test against ${against === TIMER ? "a monitor" : "the timer"}, and the primary test is not.`;
    yield fault("expected", message, 'Give "againstAuc" exactly if the test is against another monitor.');
  }
  if (new Set(streams).size > planned) {
    yield fault("streams", "There are more planned streams than test episodes.", "Plan fewer, or more episodes.");
  }
  for (const [role, names] of Object.entries({ task: tasks, stream: streams })) {
    if (columns?.[role as "task" | "stream"] !== null || !names?.some((name) => name !== "all")) continue;
    yield fault(
      `${role}s`,
      `It plans ${role}s, and switches the ${role} column off.`,
      "Name the column, or plan none.",
    );
  }
  if (calibrationSuccesses === undefined) return;
  if (columns?.split === null) {
    yield fault("calibrationSuccesses", "It plans calibration, and switches the split column off.", "Name the column.");
  }
  const settings = protocolSettings(protocol);
  const needed = successesNeededFor(settings) * (settings.scope === "task" ? (taskCount ?? 1) : 1);
  if (calibrationSuccesses < needed) {
    const message = `The target needs ${counted(needed, "calibration success")}, and with ${formatCount(calibrationSuccesses)} nothing would alarm.`;
    yield fault("calibrationSuccesses", message, "Plan more, or raise alpha.");
  }
}

/** Refuses now what the run would refuse or leave unused later, when the lock can no longer be changed. */
export function requireComputable(protocol: Protocol, timeUnit: string | undefined): void {
  const problems = [
    ...unreadable(protocol),
    ...strayThresholds(protocol, protocol.monitors),
    ...unusedThresholds(protocol, timeUnit),
    ...hopeless(protocol),
  ];
  if (problems.length > 0) throw new Refusal(problems);
}
