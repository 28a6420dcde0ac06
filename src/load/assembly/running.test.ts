import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadRun } from "../load";

const LIMIT = 9;

/** A failure runs to the limit, or with `early` may stop sooner. */
const rollouts = (early) =>
  fc
    .array(fc.record({ failed: fc.boolean(), length: fc.integer({ min: 3, max: LIMIT }) }), {
      minLength: 4,
      maxLength: 10,
    })
    .map((all) => all.map(({ failed, length }, id) => ({ id, failed, length: failed && !early ? LIMIT : length })));

/** The samples in the order in which `envs` environments produce them. */
function samplesOf(episodes, envs) {
  const waiting = [...episodes];
  const slots = Array.from({ length: envs }, () => ({ episode: waiting.shift(), step: 0 }));
  const samples = [];
  while (slots.some(({ episode }) => episode)) {
    for (const slot of slots.filter(({ episode }) => episode)) {
      const isLast = slot.step === slot.episode.length - 1;
      samples.push({ ...slot.episode, step: slot.step++, isLast, score: Math.sin(samples.length * 7.3) });
      if (isLast) Object.assign(slot, { episode: waiting.shift(), step: 0 });
    }
  }
  return samples;
}

const csv = (header, rows) => `${[header, ...rows].join("\n")}\n`;
const steps = (samples, more, cells) =>
  csv(
    `task,episode,step,score${more}`,
    samples.map((one) => `lift,${one.id},${one.step},${one.score}${cells(one)}`),
  );
const outcomes = (samples) =>
  csv(
    "task,episode,success",
    samples.filter(({ isLast }) => isLast).map(({ id, failed }) => `lift,${id},${!failed}`),
  );

/** Each takes the samples that have reached its first file, and those that have reached its second. */
const LAYOUTS = {
  "success per step": (samples) => ({ "a.csv": steps(samples, ",success", (one) => `,${one.isLast && !one.failed}`) }),
  "a done flag": (samples) => ({
    "a.csv": steps(samples, ",success,done", (one) => `,${one.isLast && !one.failed},${one.isLast}`),
  }),
  "the outcome last": (samples) => ({
    "a.csv": steps(samples, ",success", (one) => (one.isLast ? `,${!one.failed}` : ",")),
  }),
  "the outcome on every row": (samples) => ({ "a.csv": steps(samples, ",success", (one) => `,${!one.failed}`) }),
  "two tables": (samples, others) => ({ "a.csv": steps(samples, "", () => ""), "b.csv": outcomes(others) }),
  "JSON Lines": (samples) => ({
    "a.jsonl": samples
      .map(
        ({ id, step, score, isLast, failed }) =>
          `${JSON.stringify({ task: "lift", episode: id, step, score, success: isLast && !failed })}\n`,
      )
      .join(""),
  }),
};

/** The episodes that are counted while the files grow, as [id, failed, length]. */
async function counted(texts, growing = Object.keys(texts)) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, blob: new Blob([text]) }));
  const blobs = new Set(files.filter(({ path }) => growing.includes(path)).map(({ blob }) => blob));
  const { id, failed, end } = (await loadRun(files, { growing: blobs, published: true })).episodes;
  return id.map((own, e) => [Number(own), failed[e] === 1, end[e] + 1]).sort(([a], [b]) => a - b);
}

const noneYet = (error) => (error.problems?.[0].code === "no-test-episode" ? [] : Promise.reject(error));

describe.each(Object.keys(LAYOUTS))("with %s", (layout) => {
  test("a growing log counts no episode before its end, and holds back only the newest", async () => {
    const share = fc.double({ min: 0.3, max: 1, noNaN: true });
    const cases = fc.tuple(fc.boolean().chain(rollouts), fc.integer({ min: 1, max: 3 }), share, share);
    await fc.assert(
      fc.asyncProperty(cases, async ([episodes, envs, ...shares]) => {
        const all = samplesOf(episodes, envs);
        const [written, others] = shares.map((own) => all.slice(0, Math.ceil(own * all.length)));
        const reached = layout === "two tables" && others.length < written.length ? others : written;
        fc.pre(reached.some(({ isLast }) => isLast));
        const found = await counted(LAYOUTS[layout](written, others)).catch(noneYet);
        const whole = (samples) =>
          samples.filter(({ isLast }) => isLast).map(({ id, failed, length }) => [id, failed, length]);
        expect(whole(reached)).toEqual(expect.arrayContaining(found));
        expect(found).toEqual(expect.arrayContaining(whole(reached.slice(0, -2 * envs))));
      }),
      { seed: Number(process.env.FUZZ_SEED ?? 16), numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
    );
  });
});

const run = (...lengths) => lengths.map((length, id) => ({ id, failed: length < 0, length: Math.abs(length) }));
const idsOf = async (...args) => (await counted(...args)).map(([id]) => id);

test.each([
  ["success per step", run(-9, 4), 2],
  ["success per step", run(-9, -9, 4, -9), 3],
  ["success per step", run(-9, -9, -9, 4, -9), 5],
  ["success per step", run(-9, -9, -9, 4, -8), 4],
  ["a done flag", run(-9, 4, -5), 3],
  ["the outcome last", run(-9, 4, -5), 3],
  ["the outcome on every row", run(-9, 4, 5), 2],
])("with %s, the last episode counts once its rows show its end: %j", async (layout, episodes, count) => {
  expect(await counted(LAYOUTS[layout](samplesOf(episodes, 1)))).toHaveLength(count);
});

test("only a file that grows holds its last episode back", async () => {
  const [first, second] = [run(4, -6), run(4, -6, 5, -7).slice(2)].map(
    (episodes) => LAYOUTS["success per step"](samplesOf(episodes, 1))["a.csv"],
  );
  expect(await idsOf({ "a.csv": first, "b.csv": second }, ["b.csv"])).toEqual([0, 1, 2]);
  expect(await idsOf({ "a.csv": first, "b.csv": second }, [])).toEqual([0, 1, 2, 3]);
});

test("an episode waits for the monitor whose file is behind, though that is silent", async () => {
  const samples = samplesOf(run(4, -6, 5, 3), 1);
  const behind = steps(samples.slice(0, 7), "", () => "").replace("score", "novelty");
  expect(await idsOf({ ...LAYOUTS["a done flag"](samples), "b.csv": behind }, ["a.csv"])).toEqual([0]);
});
