import { Refusal } from "../formats/refusal";
import { manualThreshold, type Settings, withThreshold } from "../metrics/settings";
import { holdOf } from "../onsets/limits";
import { USUAL_POWER, usualExpected } from "../planning/assumptions";
import type { PlanRequest } from "../planning/plan";
import { lockProtocol } from "../protocol/lock";
import { type Expected, type Measure, PROTOCOL_FORMAT, type Protocol } from "../protocol/schema";
import type { Manifest, MonitorDefinition } from "../run/manifest";
import { TIMER } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import { sameJson } from "./json";
import type { OpenRun } from "./source";

/** A study's table as the form holds it: benchmarks one a line, and repeats and candidates between commas. */
export interface StudyDraft {
  benchmarks: string;
  methods: { name: string; repeats: string; candidates: string }[];
}

/** A protocol as the form holds it. Blank text means "not planned". */
export interface Draft {
  settings: Settings;
  monitors: MonitorDefinition[];
  savedThresholds: ThresholdFile[];
  /** In a study it names methods, and its measure is the ranking. */
  primary: { monitor: string; against: string; measure: Measure; level: number };
  /** Null in the protocol of one run. */
  study: StudyDraft | null;
  /** A name on each line. */
  tasks: string;
  streams: string;
  episodesPerTask: string;
  calibrationSuccesses: string;
  registration: string;
  videoOnsets: boolean;
  /** What the user has changed of the usual assumptions. */
  assumed: Partial<Expected>;
  /** It takes their place while the draft's test is the one that it was read for. */
  pilot: { name: string; test: PilotTest; expected: Expected } | null;
  /** These two serve the planner alone. The tasks are counted here until they are named. */
  taskCount: number;
  wantedPower: number;
  /** The run.json that says how the logs are read. */
  beside: Manifest | null;
}

export interface DraftProps {
  draft: Draft;
  change(part: Partial<Draft>): void;
}

const USUAL_TASKS = 5;

export function firstDraft(run: OpenRun | null, settings: Settings): Draft {
  const monitors = run?.manifest.monitors ?? run?.monitors.filter((name) => name !== TIMER).map((name) => ({ name }));
  return {
    settings,
    monitors: monitors ?? [],
    savedThresholds: run?.savedThresholds ?? [],
    primary: { monitor: "", against: TIMER, measure: "ranking", level: 0.05 },
    study: null,
    tasks: "",
    streams: "",
    episodesPerTask: "",
    calibrationSuccesses: "",
    registration: "",
    videoOnsets: false,
    assumed: {},
    pilot: null,
    taskCount: run?.tasks.length ?? USUAL_TASKS,
    wantedPower: USUAL_POWER,
    beside: run?.manifest ?? null,
  };
}

export const holdIn = ({ settings, beside }: Draft): number | null => holdOf(settings.onsets, beside?.timeUnit);

/** The primary test follows what is renamed, and lets go of what is removed, which has the new name "". */
export function followingName({ primary }: Draft, from: string, to: string): Draft["primary"] {
  const follow = (name: string, otherwise: string): string =>
    name !== otherwise && name === from ? to || otherwise : name;
  return { ...primary, monitor: follow(primary.monitor, ""), against: follow(primary.against, TIMER) };
}

/** With a monitor changed or removed. A threshold that was set by hand goes with it, unless the name is another's. */
export function withMonitor(draft: Draft, at: number, monitor: MonitorDefinition | null): Partial<Draft> {
  const { monitors, settings, study } = draft;
  const [from, others] = [monitors[at].name, monitors.toSpliced(at, 1)];
  const isTaken = [from, monitor?.name].some((name) => name === TIMER || others.some((other) => other.name === name));
  const byHand = isTaken ? null : manualThreshold(settings, from);
  const freed = byHand === null ? settings : withThreshold(settings, from, null);
  return {
    monitors: monitor ? monitors.with(at, monitor) : others,
    primary: study ? draft.primary : followingName(draft, from, monitor?.name ?? ""),
    settings: byHand !== null && monitor ? withThreshold(freed, monitor.name, byHand) : freed,
  };
}

function listed(text: string, separator = "\n"): string[] | undefined {
  const names = text.split(separator).map((name) => name.trim());
  return names.some(Boolean) ? names.filter(Boolean) : undefined;
}

const countIn = (text: string): number | undefined => (text.trim() ? Number(text) : undefined);

export type PilotTest = Pick<Draft["primary"], "monitor" | "against"> & Pick<Settings, "window" | "weighting">;

export function pilotTestOf({ primary: { monitor, against }, settings: { window, weighting } }: Draft): PilotTest {
  return { monitor, against, window, weighting };
}

export const pilotIn = (draft: Draft): Draft["pilot"] =>
  sameJson(draft.pilot?.test, pilotTestOf(draft)) ? draft.pilot : null;

export function expectedIn(draft: Draft): Expected {
  const usual = usualExpected(draft.primary.against);
  const stated = Object.entries(draft.assumed).filter(([key]) => key in usual);
  return pilotIn(draft)?.expected ?? { ...usual, ...Object.fromEntries(stated) };
}

export const namedTasks = ({ tasks }: Draft): number => new Set(listed(tasks)).size;

/** A count that is still being typed is no part of it. */
export function planRequestOf(draft: Draft): PlanRequest {
  const { weighting, alpha, rule, scope } = draft.settings;
  const whole = (text: string): number | undefined => (/^[1-9]\d{0,4}$/.test(text.trim()) ? Number(text) : undefined);
  return {
    tasks: namedTasks(draft) || draft.taskCount,
    expected: expectedIn(draft),
    episodesPerTask: whole(draft.episodesPerTask),
    calibrationSuccesses: whole(draft.calibrationSuccesses),
    wantedPower: draft.wantedPower,
    level: draft.primary.level,
    weighting,
    alpha,
    rule,
    scope,
  };
}

function testsOf({ study, primary: { monitor, measure, ...test } }: Draft): object {
  if (!study)
    return {
      primary: monitor ? { monitor, ...test, measure: measure === "ranking" ? undefined : measure } : undefined,
    };
  const benchmarks = listed(study.benchmarks);
  if (!benchmarks || study.methods.length === 0 || study.methods.some(({ name }) => name === "")) {
    throw new Refusal({ message: "The study lacks a name.", remedy: "Name its benchmarks, and each of its methods." });
  }
  const methods = study.methods.map(({ name, repeats, candidates }) => ({
    name,
    repeats: listed(repeats, ","),
    candidates: listed(candidates, ","),
  }));
  return { study: { benchmarks, methods, primary: monitor ? { method: monitor, ...test } : undefined } };
}

export function lockDraft(draft: Draft, now: Date): Protocol {
  if (draft.monitors.some(({ name }) => name === "")) {
    throw new Refusal({ message: "A monitor has no name.", remedy: "Name it, or remove it." });
  }
  const { tasks: _tasks, streams: _streams, onsetEdits: _edits, ...settings } = draft.settings;
  const isStated = pilotIn(draft) !== null || Object.keys(draft.assumed).length > 0;
  const protocol = {
    format: PROTOCOL_FORMAT,
    ...settings,
    monitors: draft.monitors.length > 0 ? draft.monitors : undefined,
    tasks: listed(draft.tasks),
    streams: listed(draft.streams),
    episodesPerTask: countIn(draft.episodesPerTask),
    calibrationSuccesses: countIn(draft.calibrationSuccesses),
    expected: isStated ? expectedIn(draft) : undefined,
    videoOnsets: draft.videoOnsets || undefined,
    ...testsOf(draft),
    registration: draft.registration.trim() || undefined,
  };
  // The form's monitors are the whole list: one that was removed must not come back from run.json.
  return lockProtocol(protocol, draft.beside && { ...draft.beside, monitors: undefined }, now, draft.savedThresholds);
}
