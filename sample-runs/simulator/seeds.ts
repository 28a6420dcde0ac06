import Papa from "papaparse";
import { MANIFEST_FILE, RUN_FORMAT } from "../../src/run/manifest";
import { type RunEntry, STUDY_FILE, STUDY_FORMAT, type StudyManifest } from "../../src/run/study-file";
import { jsonText, type Row, type RunTexts, rounded } from "./files";
import { type Random, seeded } from "./random";
import { ramp, sampleTimes, wander } from "./signals";

const LIMIT = 120;
const INTERVAL = 10;
const PER_TASK = { calibration: 12, test: 24 };
const SEEDS = [0, 1, 2];
/** A probe is best halfway through its training, and then overfits. */
const CHECKPOINTS = { 1000: 0.35, 2000: 0.8, 4000: 1, 8000: 0.6 };
/** The last of a benchmark's tasks were not trained on, and a probe keeps this much of its skill there. */
const UNSEEN = { tasks: 2, skill: 0.45 };

const BENCHMARKS = {
  kitchen: {
    ease: 1,
    tasks: ["open the oven", "pour the beans", "stack the bowls", "wipe the hob", "fill the kettle"],
  },
  workshop: {
    ease: 0.75,
    tasks: ["drive the screw", "fit the peg", "sort the bolts", "coil the cable", "hang the saw"],
  },
};

interface Rollout {
  facts: Row;
  times: number[];
  /** How plain the coming failure is at each time, from 0 to 1. */
  trouble: number[];
  isSeen: boolean;
}

function rollouts(random: Random, tasks: string[]): Rollout[] {
  return tasks.flatMap((task, t) => {
    const [failureRate, usualLength] = [random.uniform(0.25, 0.45), random.uniform(65, 85)];
    const isSeen = t < tasks.length - UNSEEN.tasks;
    return Array.from({ length: PER_TASK.calibration + PER_TASK.test }, (_, episode) => {
      const failed = random.chance(failureRate);
      const onset = Math.round(random.uniform(35, 85));
      const times = sampleTimes(failed ? LIMIT : Math.round(usualLength * random.uniform(0.85, 1.2)), INTERVAL);
      const split = episode < PER_TASK.calibration ? "calibration" : "test";
      const facts = {
        task,
        episode,
        split,
        seen: isSeen ? "seen" : "unseen",
        success: Number(!failed),
        onset: failed ? onset : null,
      };
      return { facts, times, isSeen, trouble: times.map((time) => (failed ? ramp(time, onset - 45, onset + 10) : 0)) };
    });
  });
}

type Monitor = (rollout: Rollout) => number[];

const noisy =
  (random: Random, skill: (rollout: Rollout) => number): Monitor =>
  (rollout) => {
    const noise = wander(random, 1);
    return rollout.trouble.map((trouble) => skill(rollout) * trouble + noise());
  };

/** It knows nothing, and grows with time alone. */
const runningSum =
  (random: Random): Monitor =>
  ({ times }) => {
    let total = 0;
    return times.map(() => {
      total += random.uniform(0, 1);
      return total;
    });
  };

function log(all: Rollout[], monitors: Record<string, Monitor>): string {
  const rows = all.flatMap((rollout) => {
    const scores = Object.entries(monitors).map(([name, monitor]) => [name, monitor(rollout)] as const);
    return rollout.times.map((time, i) => ({
      ...rollout.facts,
      time,
      ...Object.fromEntries(scores.map(([name, own]) => [name, rounded(own[i], 2)])),
    }));
  });
  return `${Papa.unparse(rows, { newline: "\n" })}\n`;
}

/** Two trained methods with three seeds each and two baselines, all scoring the same rollouts of two benchmarks. */
export function seeds(seed: number): RunTexts {
  const random = seeded(seed);
  const logs: RunTexts = {};
  const runs: RunEntry[] = [];
  for (const [benchmark, { ease, tasks }] of Object.entries(BENCHMARKS)) {
    const all = rollouts(random, tasks);
    const add = (name: string, monitors: Record<string, Monitor>, labels = {}): void => {
      const path = `${benchmark}/${name}.csv.gz`;
      logs[path] = log(all, monitors);
      runs.push({ path, benchmark, ...labels });
    };
    for (const repeat of SEEDS) {
      const luck = ease * random.normal(4, 0.4);
      const checkpoints = Object.entries(CHECKPOINTS).map(([step, trained]) => [
        `step${step}`,
        noisy(random, ({ isSeen }) => luck * trained * (isSeen ? 1 : UNSEEN.skill)),
      ]);
      add(`probe_seed${repeat}`, Object.fromEntries(checkpoints), { method: "probe", repeat });
    }
    for (const repeat of SEEDS) {
      const skill = ease * random.normal(2.8, 0.3);
      add(`ensemble_seed${repeat}`, { score: noisy(random, () => skill) }, { method: "ensemble", repeat });
    }
    add("baselines", { entropy: noisy(random, () => 1.1 * ease), running_sum: runningSum(random) });
  }
  const study: StudyManifest = {
    format: STUDY_FORMAT,
    name: "Methods over seeds",
    origin: "simulated",
    licence: "MIT",
    description:
      "Four simulated methods on two simulated benchmarks, with training seeds, checkpoints and unseen tasks.",
    runs,
    monitors: "step{candidate}",
    by: "seen",
  };
  const shared = { format: RUN_FORMAT, origin: "simulated", licence: "MIT", timeUnit: "steps" };
  return { [STUDY_FILE]: jsonText(study), [MANIFEST_FILE]: jsonText(shared), ...logs };
}
