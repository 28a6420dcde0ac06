import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { overallRanking } from "../../report/rankings";
import { refusedOf } from "../../run/refused";
import { filesOf } from "../../run/testing/load-files";
import { RunLoader } from "../load";
import { simulateLoop } from "../testing/evaluation-loop";

// LOOP_RUNS and LOOP_SEED make a long search of it.
const [FIRST, RUNS] = [Number(process.env.LOOP_SEED ?? 1), Number(process.env.LOOP_RUNS ?? 60)];
const MOST_QUESTIONS = 8;

/** Pooling conditions or tasks may go unasked where it moves the ranking by a twentieth of its interval at most. */
function isRight(run, { truth, habits }) {
  const { count, failed, end } = run.episodes;
  const { auc, interval } = overallRanking(run, DEFAULT_SETTINGS, run.monitors[0].name);
  const mayPool = habits.conditions || !habits.task.startsWith("task");
  return (
    run.monitors[0].name === "score" &&
    count === truth.episodes &&
    failed.reduce((sum, one) => sum + one, 0) === truth.failures &&
    Math.abs(end.reduce((sum, one) => sum + one, 0) / habits.gap - truth.steps) < 1e-6 &&
    Math.abs(auc - truth.ranking) <= (mayPool ? 0.05 * (interval[1] - interval[0]) : 1e-9)
  );
}

/** The labels of the answers that lead to the true figures, or null. With `width` 1 it takes only first answers. */
async function wayToTruth(loader, loop, width, manifest = undefined, depth = 0) {
  try {
    return isRight(await loader.load({ manifest }), loop) ? [] : null;
  } catch (error) {
    if (!refusedOf(error)) throw error;
    const answers = depth < MOST_QUESTIONS ? (refusedOf(error).question?.answers ?? []) : [];
    for (const answer of answers.slice(0, width)) {
      const rest = await wayToTruth(loader, loop, width, answer.manifest, depth + 1);
      if (rest) return [answer.label, ...rest];
    }
    return null;
  }
}

test("logs of evaluation loops give their true figures, or questions that lead to them", { timeout: 0 }, async () => {
  const seeds = { silentlyWrong: [], truthNotOffered: [], notByFirstAnswers: [], cleanButAsked: [] };
  let [clean, asked] = [0, 0];
  for (let seed = FIRST; seed < FIRST + RUNS; seed++) {
    const loop = simulateLoop(seed);
    const loader = new RunLoader(filesOf(loop.files));
    const run = await loader.load().catch(() => null);
    clean += Number(loop.isClean);
    asked += Number(!run);
    if (run && !isRight(run, loop)) seeds.silentlyWrong.push(seed);
    if (run) continue;
    if (loop.isClean) seeds.cleanButAsked.push(seed);
    if (await wayToTruth(loader, loop, 1)) continue;
    seeds[(await wayToTruth(loader, loop, 5)) ? "notByFirstAnswers" : "truthNotOffered"].push(seed);
  }
  if (process.env.LOOP_RUNS) console.log(JSON.stringify({ runs: RUNS, clean, asked, ...seeds }));
  expect(seeds).toMatchObject({ silentlyWrong: [], truthNotOffered: [] });
  expect(seeds.cleanButAsked.length).toBeLessThan(Math.max(1, clean / 100));
  expect(seeds.notByFirstAnswers.length).toBeLessThan(Math.max(1, asked / 20));
});
