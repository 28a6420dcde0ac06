import { mean } from "../../basics/arrays";
import { seeded, settingsWith } from "../../metrics/testing/runs";
import { holds, repeat, SHIFTS } from "../../metrics/testing/simulations";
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

/** Five tasks of 40 episodes, of which 10 fail. A score's variance is a third each the rollout's, the method's and the seed's. */
function simulate({ seeds, sharedLuck, halves, ownRollouts, lasting }, aucs, benchmarks, { normal, uniform }) {
  const drawn = new Map();
  const once = (key, draw) => drawn.get(key) ?? drawn.set(key, draw()).get(key);
  const noise = (key) => once(key, () => repeat(400, normal));
  const labelled = repeat(benchmarks, (b) =>
    aucs.flatMap((auc, m) =>
      (seeds[m] ?? seeds.at(-1)).map((k) => {
        const own = once(`luck ${m} ${k} ${lasting ? "" : b}`, normal);
        const luck = sharedLuck ? (own + once(`luck ${k} ${b}`, normal)) / Math.SQRT2 : own;
        // Over seeds, the mean AUC is Φ(shift / √(2 + LUCK²)).
        const shift = SHIFTS[auc] * Math.sqrt(1 + LUCK ** 2 / 2) + LUCK * luck;
        const [world, method] = [noise(`world ${b} ${ownRollouts ? m : ""}`), noise(`method ${b} ${m}`)];
        const isTested = once(`half ${b} ${k}`, () => repeat(400, (e) => (halves ? uniform() < 0.5 : e < 200)));
        const episodes = repeat(400, (e) => e)
          .filter((e) => isTested[e])
          .map((e) => {
            const failed = (e + (ownRollouts ? m : 0)) % 4 === 0;
            const score = (failed ? shift : 0) + (world[e] + method[e] + normal()) / Math.sqrt(3);
            return { id: `${e}`, task: `${e % 5}`, failed, scores: { score: [score] } };
          });
        return [{ benchmark: `${b}`, method: `${m}`, repeat: `${k}` }, makeRun(episodes)];
      }),
    ),
  );
  return studyOf(labelled.flat());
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
