import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { seeded } from "../../../sample-runs/simulator/random";

function dice(seed) {
  const source = seeded(seed * 7919 + 1);
  const random = () => source.uniform(0, 1);
  const int = (least, most) => least + Math.floor(random() * (most - least + 1));
  return {
    random,
    int,
    chance: (p) => random() < p,
    pick: (...options) => options[int(0, options.length - 1)],
    normal: () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()),
  };
}

/** How the loop logs. A clean one has none of the habits that can mislead, and names that are known. */
function habitsOf({ chance, pick, int }, isClean) {
  const sometimes = (p, ...options) => (!isClean && chance(p) ? pick(...options) : null);
  const environments = chance(0.3) ? int(2, 8) : 1;
  const counter = environments > 1 ? sometimes(0.6, "shared") : null;
  const padding = counter ? null : sometimes(0.35, "blank", "zero", "repeat", "count", "flag");
  const crash = padding ? null : sometimes(0.15, true);
  return {
    environments,
    counter,
    padding,
    crash,
    batch: padding && padding !== "count" && padding !== "flag" && chance(0.4) ? int(4, 8) : 0,
    conditions: sometimes(0.25, "column", "folder"),
    rounds: sometimes(0.3, "seed", "append"),
    copy: sometimes(0.15, "file", "zip"),
    episode: sometimes(0.15, "attempt_no", "traj") ?? pick("episode", "episode_index", "rollout"),
    time: sometimes(0.2, "tick", "step_idx") ?? pick("step", "t", "frame_index"),
    success: sometimes(0.15, "won", "goal_reached") ?? pick("success", "is_success"),
    task: sometimes(0.15, "scenario", "env_name") ?? pick("task", "task_name"),
    gap: pick(1, 1, 5, 0.05),
    done: Boolean(crash) || (!padding && chance(0.3)),
    perStepOutcome: !padding && chance(0.3),
    decoys: chance(0.6),
    filePerTask: chance(0.3),
    format: pick("csv", "csv", "jsonl"),
  };
}

function rollOut(d, habits) {
  const tasks = ["lift", "stack", "pour", "open"].slice(0, d.int(2, 4));
  const policies = habits.conditions ? ["ours", "baseline"] : [null];
  const [count, earlyFailures, skill] = [d.int(20, 32), d.pick(0, 0, 0.3), d.pick(0, 0.4, 1)];
  const facts = tasks.map((task) => ({ task, limit: d.int(24, 44), rate: 0.25 + 0.3 * d.random(), level: d.normal() }));
  const episodes = [];
  for (const policy of policies)
    for (const round of habits.rounds ? [0, 1] : [0])
      for (const { task, limit, rate, level } of facts)
        for (let i = 0; i < count; i++) {
          const failed = d.chance(policy ? { ours: 0.12, baseline: 0.8 }[policy] : rate);
          const length = failed && !d.chance(earlyFailures) ? limit : Math.round(limit * (0.35 + 0.5 * d.random()));
          const mean = 5 + level + skill * failed + (policy === "baseline" ? 1.5 : 0);
          const scores = Array.from({ length }, () => Number((mean + d.normal()).toFixed(4)));
          episodes.push({ policy, round, task, limit, index: i, failed, scores, gpu: d.int(0, 3) });
        }
  return episodes;
}

function rowsOf(episode, loggedLength, d, habits) {
  const { task, policy, round, failed, scores, gpu, id, isCut } = episode;
  const { length } = scores;
  const filler = () => ({ blank: null, zero: 0, repeat: scores.at(-1) })[habits.padding];
  const pad = () => (filler() === undefined ? Number((5 + d.normal()).toFixed(4)) : filler());
  const collisions = failed ? d.int(0, 3) + d.int(0, 3) : d.int(0, 1) * d.int(0, 2);
  return Array.from({ length: loggedLength }, (_, i) => ({
    ...(habits.decoys && {
      _runtime: Number((i * 0.11 + 0.3 * d.random()).toFixed(3)),
      x: Number(d.normal().toFixed(3)),
    }),
    ...(habits.conditions === "column" && { policy }),
    [habits.task]: task,
    ...(habits.rounds === "seed" && { seed: round }),
    [habits.episode]: id,
    [habits.time]: i,
    [habits.success]: !failed && !isCut && (!habits.perStepOutcome || i === length - 1),
    score: i < length ? scores[i] : pad(),
    ...(habits.done && { done: i === length - 1 && !isCut }),
    ...(habits.padding === "count" && { n_valid: length }),
    ...(habits.padding === "flag" && { finished: i >= length - 1 }),
    ...(habits.decoys && { gpu, end_reason: failed ? "timeout" : "goal", collisions }),
  }));
}

/** Each environment takes the next episode when its own ends, and every tick logs a row for each. */
function runInParallel(queue, { environments, counter, time, gap }) {
  const [running, rows] = [[], []];
  for (let tick = 0; queue.length > 0 || running.some((own) => own?.length > 0); tick++) {
    for (let env = 0; env < environments; env++) {
      if (!running[env]?.length) running[env] = queue.shift();
      const row = running[env]?.shift();
      if (row) rows.push({ ...row, [time]: Number(((counter ? tick : row[time]) * gap).toFixed(4)) });
    }
  }
  return rows;
}

/** The chance that a failure's peak beats a success's, pair by pair, up to the end of its group's shortest success. */
function rankingOf(episodes) {
  let [wins, pairs] = [0, 0];
  for (const group of new Set(episodes.map(({ task, policy }) => `${task} ${policy}`))) {
    const own = episodes.filter(({ task, policy }) => `${task} ${policy}` === group);
    const cutoff = Math.min(...own.filter(({ failed }) => !failed).map(({ scores }) => scores.length));
    const peaks = (outcome) =>
      own.filter(({ failed }) => failed === outcome).map(({ scores }) => Math.max(...scores.slice(0, cutoff)));
    for (const failure of peaks(true))
      for (const success of peaks(false)) {
        wins += failure > success ? 1 : failure === success ? 0.5 : 0;
        pairs++;
      }
  }
  return wins / pairs;
}

/** Padded with repeats, an episode whose last score repeats by chance has the very rows of one that ended before it. */
function asFarAsTold(episode, { padding }) {
  const { scores } = episode;
  if (padding !== "repeat") return episode;
  return { ...episode, scores: scores.slice(0, scores.findLastIndex((score, i) => score !== scores[i - 1]) + 1) };
}

/** A simulated run, written as an evaluation loop would, with its true figures. */
export function simulateLoop(seed) {
  const d = dice(seed);
  const isClean = seed % 3 === 0;
  const habits = habitsOf(d, isClean);
  const episodes = rollOut(d, habits);
  const idsRestart = habits.rounds || habits.episode.includes("_no") || d.chance(0.7);
  const blocks = new Map();
  for (const [e, episode] of episodes.entries()) {
    episode.id = idsRestart ? episode.index : e;
    const block = `${episode.policy} ${episode.round} ${episode.task}`;
    blocks.set(block, [...(blocks.get(block) ?? []), episode]);
  }
  const logs = new Map();
  for (const block of blocks.values()) {
    const isLast = block.at(-1) === episodes.at(-1);
    const queue = block.map((episode, i) => {
      const batch = habits.batch ? block.slice(i - (i % habits.batch), i - (i % habits.batch) + habits.batch) : [];
      const padded = habits.batch ? Math.max(...batch.map(({ scores }) => scores.length)) : episode.limit;
      return rowsOf(episode, habits.padding ? padded : episode.scores.length, d, habits);
    });
    const whole = queue.map((rows) => rows.at(-1));
    const rows = runInParallel(queue, habits);
    if (habits.crash && isLast) {
      rows.length -= 3 * habits.environments;
      const ended = new Set(rows.filter((row) => row.done).map((row) => row[habits.episode]));
      for (const [i, episode] of block.entries()) episode.isCut = !ended.has(whole[i][habits.episode]);
      const cut = new Set(block.filter(({ isCut }) => isCut).map(({ id }) => id));
      for (const row of rows) if (cut.has(row[habits.episode])) row[habits.success] = false;
    }
    const folder = habits.conditions === "folder" ? `${block[0].policy}/` : "";
    const path = `${folder}${habits.filePerTask ? block[0].task : "log"}.${habits.format}`;
    logs.set(path, [...(logs.get(path) ?? []), ...rows]);
  }
  const write = (rows) =>
    habits.format === "csv" ? Papa.unparse(rows) : rows.map((row) => JSON.stringify(row)).join("\n");
  const files = Object.fromEntries([...logs].map(([path, rows]) => [path, write(rows)]));
  const [[path, text]] = Object.entries(files);
  if (habits.copy === "zip")
    files["backup.zip"] = zipSync(Object.fromEntries(Object.entries(files).map(([name, own]) => [name, strToU8(own)])));
  if (habits.copy === "file") files[path.replace(".", " (1).")] = text;
  const finished = episodes.filter(({ isCut }) => !isCut).map((episode) => asFarAsTold(episode, habits));
  const truth = {
    episodes: finished.length,
    failures: finished.filter(({ failed }) => failed).length,
    steps: finished.reduce((sum, { scores }) => sum + scores.length - 1, 0),
    ranking: rankingOf(finished),
  };
  return { files, truth, habits, isClean };
}
