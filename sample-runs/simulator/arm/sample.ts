import { type Row, type RunTexts, rounded, simulatedRun } from "../files";
import { type Random, seeded } from "../random";
import { ramp, sampleTimes, wander } from "../signals";
import { type ArmEpisode, simulateEpisode } from "./episode";
import { senseJoints, senseTags, TAG_IDS, USUAL_SENSING } from "./sensing";

const TASKS = [
  { task: "block to tray", objectWidth: 0.04, failureRate: 0.35 },
  { task: "marker to cup", objectWidth: 0.016, failureRate: 0.5 },
];
const SPLITS = [...Array<string>(8).fill("calibration"), ...Array<string>(24).fill("test")];
/** Slow rates keep the sample small. */
const SENSING = { ...USUAL_SENSING, jointRate: 25, tagRate: 15 };

/** One monitor grows uneasy before things go wrong; the other feels the jolt afterwards. Recoveries stir both. */
function simulateScores({ end, onset, recovery, failed }: ArmEpisode, random: Random): Row[] {
  const never = Number.MAX_SAFE_INTEGER;
  const [critical, scare] = [onset?.time ?? (failed ? 3 : never), recovery?.time ?? never];
  const [trouble, jolt] = [random.normal(0.4, 0.14), onset ? random.normal(0.55, 0.1) : 0];
  const [doubt, shake] = [wander(random, 0.04), wander(random, 0.04)];
  return sampleTimes(end, 0.2).map((time) => {
    const stir = 0.12 * (ramp(time, scare - 1, scare) - ramp(time, scare + 1, scare + 2));
    return {
      time: rounded(time),
      policy_doubt: rounded(0.2 + stir + trouble * ramp(time, critical - 3.5, critical + 0.5) + doubt()),
      wrist_force: rounded(0.15 + stir + jolt * ramp(time, critical + 0.1, critical + 1) + shake()),
    };
  });
}

type Truth = ArmEpisode & { task: string; episode: string; objectWidth: number };

/** The true onsets come beside the files, which do not hold them. */
export function arm(seed: number): { texts: RunTexts; truths: Truth[] } {
  const random = seeded(seed);
  const truths = SPLITS.flatMap((split, i) =>
    TASKS.map(({ task, objectWidth, failureRate }) => ({
      task,
      episode: String(i).padStart(2, "0"),
      split,
      objectWidth,
      ...simulateEpisode(random, split === "test" ? failureRate : 0.1, objectWidth),
    })),
  );
  const table = (rowsOf: (truth: (typeof truths)[number]) => Row[]): Row[] =>
    truths.flatMap((truth) => rowsOf(truth).map((row) => ({ task: truth.task, episode: truth.episode, ...row })));
  const texts = simulatedRun(
    {
      name: "Arm with AprilTags",
      description: "A simulated arm picks and places. No onset is stated: they are marked from its tags and joints.",
      timeUnit: "seconds",
      videos: "videos/{task}/{episode}.mp4",
      sensors: ["joints.csv.gz", { file: "tags.csv.gz", tags: TAG_IDS }],
      monitors: [{ name: "policy_doubt" }, { name: "wrist_force" }],
    },
    {
      "episodes.csv": table(({ split, failed }) => [{ split, success: Number(!failed) }]),
      "steps.csv.gz": table((truth) => simulateScores(truth, random)),
      "joints.csv.gz": table((truth) => senseJoints(truth, random, SENSING)),
      "tags.csv.gz": table((truth) => senseTags(truth, random, SENSING)),
    },
  );
  return { texts, truths };
}
