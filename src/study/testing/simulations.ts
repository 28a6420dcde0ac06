import { mean } from "../../basics/arrays";
import { seeded, settingsWith } from "../../metrics/testing/runs";
import { holds, repeat, SHIFTS } from "../../metrics/testing/simulations";
import { TEST, TRAIN } from "../../run/episodes";
import { makeMonitor } from "../../run/monitor";
import { makeRun } from "../../run/testing/make-run";
import { cellOf } from "../cell";
import { duelOf, outcomeOf } from "../duel";
import { testedIn } from "../repeats";
import { studyTable } from "../table";
import { studyOf } from "./studies";

/** The standard deviation of a seed's shift, which moves an AUC of 0.7 by about 0.05. */
const LUCK = 0.2;

/** `seeds` are the labels of the first method's repeats, and then of the others'. */
export const DESIGNS = {
  "Same rollouts, 3 seeds that pair up": { seeds: [[0, 1, 2]], sharedLuck: true },
  "Same rollouts, 3 seeds against 5 others": {
    seeds: [
      [0, 1, 2],
      [3, 4, 5, 6, 7],
    ],
  },
  "Same rollouts, 2 seeds each": { seeds: [[0, 1]] },
  "Each of 3 seeds tests on its own half": { seeds: [[0, 1, 2]], halves: true },
  "Each method has its own rollouts, 3 seeds": { seeds: [[0, 1, 2]], ownRollouts: true },
  "A seed is as lucky on every benchmark": { seeds: [[0, 1, 2]], lasting: true },
};

/** Five tasks, in which a quarter of the episodes fail. Each `order` has other episodes fail. */
const suiteOf = (size, order) =>
  makeRun(
    repeat(size, (e) => ({ id: `${e}`, task: `${e % 5}`, failed: (e + order) % 4 === 0, scores: { score: [0] } })),
  );
const SUITES = { whole: repeat(5, (order) => suiteOf(200, order)), twice: suiteOf(400, 0) };

/** A run tests 200 episodes. A score's variance is a third each the rollout's, the method's and the seed's. */
function simulate({ seeds, sharedLuck, halves, ownRollouts, lasting }, aucs, benchmarks, { normal, uniform }) {
  const drawn = new Map();
  const once = (key, draw) => drawn.get(key) ?? drawn.set(key, draw()).get(key);
  const runs = new Map();
  for (let b = 0; b < benchmarks; b++) {
    for (const [m, auc] of aucs.entries()) {
      const suite = halves ? SUITES.twice : SUITES.whole[ownRollouts ? m : 0];
      const { failed, split } = suite.episodes;
      const noise = (key) => once(key, () => Float64Array.from(failed, normal));
      const [world, method] = [noise(`world ${b} ${ownRollouts ? m : ""}`), noise(`method ${b} ${m}`)];
      for (const k of seeds[m] ?? seeds.at(-1)) {
        const own = once(`luck ${m} ${k} ${lasting ? "" : b}`, normal);
        const luck = sharedLuck ? (own + once(`luck ${k} ${b}`, normal)) / Math.SQRT2 : own;
        // Over seeds, the mean AUC is Φ(shift / √(2 + LUCK²)).
        const shift = SHIFTS[auc] * Math.sqrt(1 + LUCK ** 2 / 2) + LUCK * luck;
        const value = world.map((shared, e) => failed[e] * shift + (shared + method[e] + normal()) / Math.sqrt(3));
        const key = `${b} ${halves ? k : ""} ${ownRollouts ? m : ""}`;
        const tested = () => (halves ? split.map(() => (uniform() < 0.5 ? TEST : TRAIN)) : split);
        if (!runs.has(key))
          runs.set(key, [
            { benchmark: `${b}` },
            { ...suite, episodes: { ...suite.episodes, split: tested() }, monitors: [] },
          ]);
        runs.get(key)[1].monitors.push(makeMonitor({ name: `${m}_${k}` }, { ...suite.monitors[0].score, value }, null));
      }
    }
  }
  return studyOf([...runs.values()], { monitors: "{method}_{repeat}" });
}

const settings = settingsWith();

function difference(study, benchmarks) {
  return outcomeOf(repeat(benchmarks, (b) => duelOf(study, settings, { first: "0", second: "1" }, `${b}`)));
}

/** How often the interval of a cell holds its true AUC of 0.7. */
export function cellCoverage(design, runs) {
  const random = seeded(7);
  const cell = () => cellOf(testedIn(simulate(design, [0.7], 1, random), settings, { benchmark: "0", method: "0" }));
  return mean(repeat(runs, () => holds(cell().interval, 0.7)));
}

/** How often the interval holds the true difference of 0.9 from 0.7, and how often one of two equals is called better. */
export function comparisonRates(design, benchmarks, runs) {
  const random = seeded(8);
  const between = (aucs) => difference(simulate(design, aucs, benchmarks, random), benchmarks);
  return [
    mean(repeat(runs, () => holds(between([0.9, 0.7]).interval, 0.2))),
    mean(repeat(runs, () => Number(between([0.7, 0.7]).p < 0.05))),
  ];
}

/** How often any of five equal methods loses its bold. */
export function unbolded(design, runs) {
  const random = seeded(9);
  const isWorse = ({ benchmarks }) => repeat(5, (m) => benchmarks[0].methods[m].standing).includes("worse");
  return mean(
    repeat(runs, () =>
      Number(
        isWorse(
          studyTable(
            simulate(
              design,
              repeat(5, () => 0.7),
              1,
              random,
            ),
            settings,
          ),
        ),
      ),
    ),
  );
}
