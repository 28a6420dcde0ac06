import { seeded } from "../../metrics/testing/runs";
import { filesOf } from "../../run/testing/load-files";
import { StudyLoader } from "../loader";

/** From [labels, run] pairs. */
export function studyOf(labelled, manifest = {}) {
  const runs = labelled.map(([labels], r) => ({ id: `run ${r}`, path: `run ${r}`, files: [], labels }));
  return {
    plan: {
      name: "study",
      manifest: { format: 1, runs: ["."], ...manifest },
      proposed: false,
      runs,
      leftOut: [],
      protocol: null,
    },
    runs: new Map(labelled.map(([, run], r) => [runs[r].id, run])),
    refused: new Map(),
  };
}

/**
 * A small log: 2 tasks of 24 episodes, a third of them for calibration. The outcomes follow from `rollouts` alone, and
 * the scores from `seed` too. `skills` says how much higher each monitor is in a failure.
 */
export function log(rollouts, seed = 0, skills = { score: 1 }, { task = "task", more = {}, outcome = "success" } = {}) {
  const [world, own] = [seeded(rollouts), seeded(1000 * rollouts + seed + 1)];
  const rows = [["task", "episode", "split", outcome, "t", ...Object.keys(skills), ...Object.keys(more)]];
  for (let e = 0; e < 48; e++) {
    const failed = world.uniform() < 0.4;
    const steps = failed ? 6 : 3 + Math.floor(3 * world.uniform());
    for (let t = 0; t < steps; t++) {
      const scores = Object.values(skills).map((skill) => (own.normal() + skill * Number(failed)).toFixed(4));
      const facts = Object.values(more).map((value) => (typeof value === "function" ? value(e) : value));
      rows.push([`${task} ${e % 2}`, e, e % 3 === 0 ? "calibration" : "test", Number(!failed), t, ...scores, ...facts]);
    }
  }
  return `${rows.join("\n")}\n`;
}

/** Several logs with one header. */
export const joined = (logs) => logs.map((text, i) => (i === 0 ? text : text.slice(text.indexOf("\n") + 1))).join("");

export const loaderOf = (contents) => new StudyLoader(filesOf(contents));

export async function loadStudy(contents, request = {}) {
  const loader = loaderOf(contents);
  return loader.load(await loader.plan(), request);
}
