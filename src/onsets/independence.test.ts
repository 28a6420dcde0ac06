import fc from "fast-check";
import { expect, test } from "vitest";
import { simulateEpisode } from "../../sample-runs/simulator/arm/episode";
import { senseJoints, senseTags, TAG_IDS, USUAL_SENSING } from "../../sample-runs/simulator/arm/sensing";
import { simulatedRun, sourceFiles } from "../../sample-runs/simulator/files";
import { seeded } from "../../sample-runs/simulator/random";
import { loadRun } from "../load/load";
import { onsetsOf } from "../metrics/lead";
import { DEFAULT_SETTINGS } from "../metrics/settings";

const random = seeded(11);
const episodes = Array.from({ length: 6 }, () => simulateEpisode(random, 0.9, 0.03));
const table = (rowsOf) =>
  episodes.flatMap((truth, episode) => rowsOf(truth, episode).map((row) => ({ episode, ...row })));
const sensing = { ...USUAL_SENSING, jointRate: 20, tagRate: 15 };
const sensorTables = {
  "joints.csv": table((truth) => senseJoints(truth, random, sensing)),
  "tags.csv": table((truth) => senseTags(truth, random, sensing)),
};
const SAMPLES = 5;

async function onsetsWith(scores, monitor) {
  const steps = table(({ end, failed }, e) =>
    scores
      .slice(e * SAMPLES, (e + 1) * SAMPLES)
      .map((score, i) => ({ time: (end * i) / (SAMPLES - 1), failed, score })),
  );
  const facts = { sensors: ["joints.csv", { file: "tags.csv", tags: TAG_IDS }], monitors: [monitor] };
  const run = await loadRun(sourceFiles(simulatedRun(facts, { "steps.csv": steps, ...sensorTables })));
  return onsetsOf(run, DEFAULT_SETTINGS);
}

test("from the files on, changing any score or any monitor changes no onset", async () => {
  const length = episodes.length * SAMPLES;
  const expected = await onsetsWith(Array(length).fill(0), { name: "score" });
  expect(expected.origin).toContain("sensors");
  const scores = fc.array(fc.option(fc.double({ noNaN: true }), { freq: 10 }), {
    minLength: length,
    maxLength: length,
  });
  const monitor = fc.record(
    { name: fc.constant("score"), direction: fc.constantFrom("higher", "lower"), transform: fc.constant("cumsum") },
    { requiredKeys: ["name"] },
  );
  await fc.assert(
    fc.asyncProperty(scores, monitor, async (values, definition) => {
      expect(await onsetsWith(values, definition)).toEqual(expected);
    }),
    { seed: 1, numRuns: 25 },
  );
});
