import { cellCoverage, comparisonRates, DESIGNS, unbolded } from "../../study/testing/simulations";
import { RACES, raceVerdicts } from "../../verify/testing/races";
import {
  clusteredCoverage,
  coverage,
  differenceCoverage,
  heldOutRate,
  isBetter,
  isSooner,
  LOGS,
  SHIFTS,
  SUITES,
  wins,
} from "./simulations";

const RUNS = 2000;
const FEWER_RUNS = 300;
const STUDIES = 500;
const row = (label, shares) =>
  console.log(`| ${label} | ${shares.map((x) => `${(100 * x).toFixed(1)}%`).join(" | ")} |`);

console.log("Coverage at a true AUC of", Object.keys(SHIFTS).join(", "));
for (const [label, failures] of Object.entries(SUITES)) {
  row(
    label,
    Object.keys(SHIFTS).map((auc) => coverage(failures, Number(auc), RUNS)),
  );
}

console.log("Coverage of a difference: 0.7 and 0.9 against the timer, 0.7 against 0.7, and 0.9 against 0.7");
const PAIRS = [
  [0.7, "timer"],
  [0.9, "timer"],
  [0.7, 0.7],
  [0.9, 0.7],
];
for (const [label, failures] of Object.entries(SUITES)) {
  row(
    label,
    PAIRS.map(([auc, other]) => differenceCoverage(failures, auc, other, FEWER_RUNS)),
  );
}

console.log("Coverage of the ranking, its difference and the false-alarm rate, in clusters and then as lone episodes");
for (const [times, shared] of [
  [3, 0.5],
  [10, 0.5],
  [5, 1],
]) {
  row(
    `${times} runs, sharing ${shared}`,
    [true, false].flatMap((declared) => clusteredCoverage({ times, shared, declared }, FEWER_RUNS)),
  );
}

console.log("Noise and a clock are called better: under shortest-success, then under matched-pairs");
for (const [label, log] of Object.entries(LOGS)) {
  row(label, wins(log, ["shortest-success", "matched-pairs"].map(isBetter), FEWER_RUNS));
}

console.log("Noise and a clock are called sooner: at a target of 10%, of 40%, and of 10% on held-out successes");
const TARGETS = [{ alpha: 0.1 }, { alpha: 0.4 }, { holdOut: { share: 0.5, seed: 0 } }];
for (const [label, log] of Object.entries(LOGS)) row(label, wins(log, TARGETS.map(isSooner), RUNS));

console.log("A primary test of timing between equals says better, and worse");
for (const [label, race] of Object.entries(RACES)) row(label, raceVerdicts(race, RUNS));

console.log("Held-out false alarms at targets of 5%, 10% and 20%");
for (const rule of ["constant", "band"]) {
  for (const scope of ["all", "task"]) {
    row(
      `${rule}, ${scope}`,
      [0.05, 0.1, 0.2].map((alpha) => heldOutRate({ rule, scope, alpha }, RUNS)),
    );
  }
}

console.log(
  "Studies: a cell's coverage; coverage and false wins on 1 benchmark, then on 4; equals that lose their bold",
);
for (const [label, design] of Object.entries(DESIGNS)) {
  const comparisons = [1, 4].flatMap((benchmarks) => comparisonRates(design, benchmarks, STUDIES));
  row(label, [cellCoverage(design, STUDIES), ...comparisons, unbolded(design, STUDIES)]);
}
