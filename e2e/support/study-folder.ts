import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Six failures and six successes in one task, all as long, each with one peak. The successes peak at 1 to 6. A failure
 * peaks at 6.5 or, if it is among the `hidden`, at 0.5, so the ranking is 1 - hidden / 6.
 */
export function rollouts(task, hidden, { monitor = "score", outcome = "success" } = {}) {
  const peaks = [1, 2, 3, 4, 5, 6].flatMap((n) => [
    [`s${n}`, 1, n],
    [`f${n}`, 0, hidden.includes(n) ? 0.5 : 6.5],
  ]);
  const rows = peaks.flatMap(([id, won, peak]) => [0, peak, 0.25].map((score, step) => [task, id, won, step, score]));
  return [["task", "episode", outcome, "step", monitor], ...rows, ""].join("\n");
}

/** Two methods on two benchmarks, over two seeds. One seed is missing. */
export const results = (options = {}) => ({
  "kitchen/lstm_seed0.csv": rollouts("pour", [], options),
  "kitchen/lstm_seed1.csv": rollouts("pour", [1, 2, 3], options),
  "kitchen/mlp_seed0.csv": rollouts("pour", [1, 2], options),
  "kitchen/mlp_seed1.csv": rollouts("pour", [3, 4, 5, 6], options),
  "garage/lstm_seed0.csv": rollouts("bolt", [1], options),
  "garage/lstm_seed1.csv": rollouts("bolt", [2], options),
  "garage/mlp_seed0.csv": rollouts("bolt", [4, 5, 6], options),
});

/** Writes { path: text } into a folder of the test's own, and gives that folder. */
export function writeFolder(info, name, files) {
  for (const [path, text] of Object.entries(files)) {
    const file = info.outputPath(name, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return info.outputPath(name);
}

/** Drops real files or folders, as the system would. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}
