import { type Row, type RunTexts, rounded, simulatedRun } from "./files";
import { type Random, seeded } from "./random";
import { ramp, sampleTimes, wander } from "./signals";

const TIME_LIMIT = 160;
const TASKS = ["pack a can", "pack a carton", "pack a pouch"];
const CALIBRATION_EPISODES = 45;
const TEST_EPISODES = 210;
/** How far the changing light has lifted every score by the end of each shift. */
const SHIFTS = { morning: 0.04, afternoon: 0.12, evening: 0.2 };
const TARGET_RATE = 0.1;
const FIRST_THRESHOLD = 0.42;
const LEARNING_RATE = 0.035;

function simulateScores(random: Random, lift: number): { onset: number | null; times: number[]; scores: number[] } {
  const failed = random.chance(0.2);
  const end = failed ? TIME_LIMIT : Math.round(random.uniform(70, 115));
  const critical = Math.round(random.uniform(45, 90));
  const trouble = Math.max(0, failed ? random.normal(0.34, 0.12) : random.normal(0.03, 0.07));
  const noise = wander(random, 0.04);
  const times = sampleTimes(end, 5);
  const scores = times.map((time) => rounded(0.25 + lift + trouble * ramp(time, critical - 45, critical) + noise()));
  return { onset: failed ? critical : null, times, scores };
}

/** After each success the monitor raises its threshold if it cried wolf, and lowers it a little if not. */
export function drift(seed: number): RunTexts {
  const random = seeded(seed);
  const episodes: Row[] = [];
  const steps: Row[] = [];
  for (const [stream, finalLift] of Object.entries(SHIFTS)) {
    let threshold = FIRST_THRESHOLD;
    for (let i = -CALIBRATION_EPISODES; i < TEST_EPISODES; i++) {
      const identity = {
        task: TASKS[episodes.length % TASKS.length],
        episode: String(episodes.length).padStart(3, "0"),
      };
      const { onset, times, scores } = simulateScores(random, finalLift * ramp(i, 20, TEST_EPISODES));
      episodes.push({
        ...identity,
        stream,
        split: i < 0 ? "calibration" : "test",
        success: Number(onset === null),
        onset,
      });
      steps.push(...times.map((time, k) => ({ ...identity, time, novelty: scores[k], novelty_threshold: threshold })));
      const alarmed = scores.some((score) => score > threshold);
      if (onset === null) threshold = rounded(threshold + LEARNING_RATE * (Number(alarmed) - TARGET_RATE), 4);
    }
  }
  return simulatedRun(
    {
      name: "Drifting shifts",
      description:
        "A simulated packing cell whose light changes through each shift. Both monitors read the same score.",
      timeUnit: "steps",
      monitors: [
        { name: "adaptive", column: "novelty", threshold: "novelty_threshold" },
        { name: "frozen", column: "novelty", threshold: null },
      ],
    },
    { "episodes.csv": episodes, "steps.csv.gz": steps },
  );
}
