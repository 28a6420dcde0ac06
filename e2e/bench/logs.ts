import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { simulateEpisode } from "../../sample-runs/simulator/arm/episode";
import { senseJoints, USUAL_SENSING } from "../../sample-runs/simulator/arm/sensing";
import { seeded } from "../../sample-runs/simulator/random";
import { table } from "../../src/run/testing/layouts";

// Every log here is simulated, from a seed that is new with each run unless SEED gives one.

export const SEED = Number(process.env.SEED ?? Date.now() % 1e6);

const scratch = mkdtempSync(join(tmpdir(), "timertrap-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

let folders = 0;

export function folderWith(files = {}) {
  const folder = join(scratch, `${folders++}`);
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Three in four succeed after 80 to 174 steps, and the rest run to 220; `length` scales both. */
export function* episodesOf({ rows, tasks = 40, monitors = 4, length = 150, taskName = "task_", digits = 6 }) {
  const random = seeded(SEED);
  for (let e = 0; e < rows / length; e++) {
    const success = random.chance(0.75);
    const steps = Math.ceil(((success ? random.uniform(80, 174) : 220) * length) / 150);
    const trace = (k) =>
      Array.from(
        { length: steps },
        () => Math.round(random.normal(success ? 0 : 0.2 * (k % 4), 1) * 10 ** digits) / 10 ** digits,
      );
    const scores = Object.fromEntries(Array.from({ length: monitors }, (_, k) => [`monitor_${k}`, trace(k)]));
    yield { task: `${taskName}${e % tasks}`, episode: `${e}`, success, scores };
  }
}

/** A long table, written as it is made, so that its size is not bound by memory. */
export function longCsv({ onsets = false, unused = 0, shuffled = false, manifest = null, ...shape }) {
  const folder = folderWith(manifest ? { "run.json": JSON.stringify({ format: 1, ...manifest }) } : {});
  const extra = Array.from({ length: unused }, (_, c) => `unused_${c}`);
  const random = seeded(SEED + 1);
  let lines = [];
  const flush = () => {
    appendFileSync(join(folder, "log.csv"), lines.join(""));
    lines = [];
  };
  for (const { task, episode, success, scores } of episodesOf(shape)) {
    const columns = Object.values(scores);
    if (episode === "0") {
      lines.push(
        `${["task", "episode", "step", "success", ...(onsets ? ["onset"] : []), ...Object.keys(scores), ...extra]}\n`,
      );
      flush();
    }
    const onset = onsets ? [success ? "" : Math.floor(random.uniform(0.2, 0.9) * columns[0].length)] : [];
    for (const step of columns[0].keys()) {
      const rest = extra.map((_, c) => (c % 2 ? "ok" : columns[0][step]));
      lines.push(
        `${[task, episode, step, Number(success), ...onset, ...columns.map((column) => column[step]), ...rest]}\n`,
      );
    }
    if (!shuffled && lines.length > 1e5) flush();
  }
  for (let i = shuffled ? lines.length - 1 : 0; i > 0; i--) {
    const j = Math.floor(random.uniform(0, i + 1));
    [lines[i], lines[j]] = [lines[j], lines[i]];
  }
  flush();
  return folder;
}

/** 500 episodes of 30 s at 100 Hz, once as sensors beside a small score table and once as scores. */
export function sensorLogs() {
  const random = seeded(SEED);
  const [sensors, scores] = [folderWith(), folderWith()];
  const append = (folder, name, rows, header) => appendFileSync(join(folder, name), table(rows, { header }));
  for (let episode = 0; episode < 500; episode++) {
    const { scene, failed } = simulateEpisode(random, 0.4, 0.04);
    const pose = (body, point) =>
      Object.fromEntries(
        point.map((value, i) => [`${body}_${"xyz"[i]}`, Number(random.normal(value, 0.002).toFixed(3))]),
      );
    const rows = senseJoints({ scene, end: 30 }, random, { ...USUAL_SENSING, jointRate: 100 }).map((row) => ({
      task: episode % 10,
      episode,
      ...row,
      ...pose("object", scene.object.at(row.time)),
      ...pose("goal", scene.goal),
    }));
    const steps = rows
      .filter((_, i) => i % 100 === 0)
      .map(({ task, time }) => ({ task, episode, time, failed, score: random.normal(failed ? time / 9 : 0, 1) }));
    append(sensors, "sensors.csv", rows, episode === 0);
    append(sensors, "steps.csv", steps, episode === 0);
    append(scores, "steps.csv", rows, episode === 0);
    append(scores, "episodes.csv", [{ task: episode % 10, episode, failed }], episode === 0);
  }
  return { sensors, scores };
}
