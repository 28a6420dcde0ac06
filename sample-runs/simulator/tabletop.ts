import { type Row, type RunTexts, rounded, simulatedRun } from "./files";
import { type Random, seeded } from "./random";
import { ramp, sampleTimes, wander } from "./signals";

const TIME_LIMIT = 220;
const SHORTEST_SUCCESS = 69;
const LONGEST_SUCCESS = 140;
/** The policy acts in chunks, and the monitors score each chunk. */
const CHUNK = 4;
const STREAMS = ["seed 0", "seed 1"];
const PER_STREAM = { calibration: 10, test: 25 };

export interface Task {
  name: string;
  failureRate: number;
  usualLength: number;
}

const TASKS: Task[] = [
  { name: "bowl at centre", failureRate: 0.08, usualLength: 84 },
  { name: "bowl by plate", failureRate: 0.1, usualLength: 90 },
  { name: "bowl by cup", failureRate: 0.14, usualLength: 96 },
  { name: "bowl by box", failureRate: 0.16, usualLength: 104 },
  { name: "bowl between jars", failureRate: 0.2, usualLength: 88 },
  { name: "bowl on box", failureRate: 0.24, usualLength: 98 },
  { name: "bowl on stove", failureRate: 0.3, usualLength: 112 },
  { name: "bowl on cup", failureRate: 0.36, usualLength: 106 },
  { name: "bowl on shelf", failureRate: 0.46, usualLength: 118 },
  { name: "bowl in drawer", failureRate: 0.56, usualLength: 124 },
];

/** A success stops as soon as it is done; a failure runs to the time limit. */
function simulateRollout(random: Random, task: Task): { onset: number | null; steps: Row[] } {
  const failed = random.chance(task.failureRate);
  const length = Math.round(random.normal(task.usualLength, 8));
  const end = failed ? TIME_LIMIT : Math.min(LONGEST_SUCCESS, Math.max(SHORTEST_SUCCESS, length));
  const critical = Math.round(task.usualLength * random.uniform(0.55, 1.1));
  // Successes come close to trouble too, and some failures give no sign, so no monitor is perfect.
  const trouble = Math.max(0, failed ? random.normal(0.4, 0.16) : random.normal(0.05, 0.11));
  const noticed = failed && random.chance(0.92) ? critical + random.uniform(12, 35) : Number.MAX_SAFE_INTEGER;
  const pace = random.normal(1, 0.06);
  const guess = 0.15 + task.failureRate + random.normal(0, 0.03);
  const [doubt, shake, creep, waver] = [0.045, 0.05, 0.008, 0.012].map((deviation) => wander(random, deviation));
  const steps = sampleTimes(end, CHUNK).map((time) => ({
    time,
    forecaster: rounded(0.2 + trouble * ramp(time, critical - 60, critical - 10) + doubt()),
    late_detector: rounded(0.18 + 0.6 * ramp(time, noticed, noticed + 16) + shake()),
    disguised_timer: rounded(0.05 + (0.8 * pace * time) / TIME_LIMIT + creep()),
    task_guesser: rounded(guess + waver()),
  }));
  return { onset: failed ? critical : null, steps };
}

interface Suite {
  tasks: Task[];
  streams: string[];
  /** Episodes of each task in each stream, by split. */
  perStream: Record<string, number>;
}

export function simulateSuite(random: Random, { tasks, streams, perStream }: Suite): Record<string, Row[]> {
  const episodes: Row[] = [];
  const samples: Row[] = [];
  const splits = Object.entries(perStream).flatMap(([split, count]) => Array<string>(count).fill(split));
  for (const [s, stream] of streams.entries()) {
    for (const [i, split] of splits.entries()) {
      for (const task of tasks) {
        const identity = { task: task.name, episode: String(s * splits.length + i).padStart(2, "0") };
        const { onset, steps } = simulateRollout(random, task);
        episodes.push({ ...identity, stream, split, success: Number(onset === null), onset });
        samples.push(...steps.map((step) => ({ ...identity, ...step })));
      }
    }
  }
  return { "episodes.csv": episodes, "steps.csv.gz": samples };
}

export function tabletop(seed: number): RunTexts {
  return simulatedRun(
    {
      name: "Tabletop suite",
      description: "A simulated policy puts a bowl on a plate from ten starting places. Failures run to 220 steps.",
      timeUnit: "steps",
      monitors: ["forecaster", "late_detector", "disguised_timer", "task_guesser"].map((name) => ({ name })),
    },
    simulateSuite(seeded(seed), { tasks: TASKS, streams: STREAMS, perStream: PER_STREAM }),
  );
}
