import { seeded } from "../../../sample-runs/simulator/random";
import { refusedOf } from "../../run/refused";
import { table } from "../../run/testing/layouts";
import { filesOf } from "../../run/testing/load-files";
import { RunLoader } from "../load";

/** Takes the first answer until the run opens. `asked` holds each question's text. */
export async function answered(files, manifest?) {
  const loader = new RunLoader(filesOf(manifest ? { ...files, "run.json": { format: 1, ...manifest } } : files));
  const asked = [];
  for (let given = null; ; ) {
    try {
      return { run: await loader.load({ manifest: given ?? undefined }), asked };
    } catch (error) {
      const question = refusedOf(error)?.question;
      if (!question?.answers.length || asked.length > 8) throw error;
      asked.push(question.text);
      given = question.answers[0].manifest;
    }
  }
}

/** Two tasks of 24 episodes. Every third fails and runs 30 samples; the successes run 12 to 22. */
export function plainRollouts(seed = 1) {
  const random = seeded(seed);
  return ["lift", "pour"].flatMap((task) =>
    Array.from({ length: 24 }, (_, episode) => {
      const success = episode % 3 > 0;
      const length = success ? 12 + ((episode * 7 + seed + task.charCodeAt(0)) % 11) : 30;
      return { task, episode, success, scores: Array.from({ length }, () => Number(random.normal(5, 1).toFixed(3))) };
    }),
  );
}

/** A row per sample. `change` gets the row, its rollout and that rollout's place, and returns further cells. */
export const rowsOf = (rollouts, change = () => ({})) =>
  rollouts.flatMap((rollout, e) =>
    rollout.scores.map((score, step) => {
      const row = { task: rollout.task, episode: rollout.episode, step, success: rollout.success, score };
      return Object.fromEntries(
        Object.entries({ ...row, ...change(row, rollout, e) }).filter(([, cell]) => cell !== undefined),
      );
    }),
  );

export const logOf = (rollouts, change?) => ({ "log.csv": table(rowsOf(rollouts, change)) });

/** Each episode's outcome and scores, in an order that no id can change. */
export const contentOf = ({ episodes, monitors: [{ score }] }) =>
  episodes.id
    .map((_, e) => `${!episodes.failed[e]} ${score.value.subarray(score.start[e], score.stop[e]).join()}`)
    .sort();

export const contentOfRollouts = (rollouts) =>
  rollouts.map(({ success, scores }) => `${success} ${scores.join()}`).sort();
