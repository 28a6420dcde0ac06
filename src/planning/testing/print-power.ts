import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { seeded } from "../../metrics/testing/runs";
import { makeRun } from "../../run/testing/make-run";
import { expectedFromPilot } from "../pilot";
import { planSuite } from "../plan";
import { powerCurve } from "../power";
import { powerOfWholeRuns, requestFor, simulatedEpisodes } from "./whole-runs";

const RUNS = 4000;
const SUITES = [
  { tasks: 3, episodes: 4, failureRate: 0.5, auc: 0.9 },
  { tasks: 3, episodes: 20, failureRate: 0.3, auc: 0.75 },
  { tasks: 1, episodes: 45, failureRate: 0.15, auc: 0.85 },
  { tasks: 10, episodes: 10, failureRate: 0.1, auc: 0.8 },
  { tasks: 10, episodes: 14, failureRate: 0.2, auc: 0.7, weighting: "tasks" },
  { tasks: 5, episodes: 28, failureRate: 0.8, auc: 0.7, level: 0.01 },
  { tasks: 10, episodes: 20, failureRate: 0.3, auc: 0.5 },
  { tasks: 5, episodes: 30, failureRate: 0.3, auc: 0.8, againstAuc: 0.7 },
  { tasks: 4, episodes: 56, failureRate: 0.25, auc: 0.9, againstAuc: 0.85, correlation: 0.8 },
  { tasks: 10, episodes: 90, failureRate: 0.3, auc: 0.9, againstAuc: 0.85, correlation: 0 },
  { tasks: 300, episodes: 3, failureRate: 0.3, auc: 0.6 },
  { tasks: 4, episodes: 400, failureRate: 0.02, auc: 0.65 },
  { tasks: 10, episodes: 250, failureRate: 0.3, auc: 0.53 },
];

console.log("The planner's power, that of whole runs, and their difference");
for (const suite of SUITES) {
  const { tasks, episodes, failureRate, auc, againstAuc = "the timer", ...rest } = suite;
  const [planned, counted] = [planSuite(requestFor(suite)).power, powerOfWholeRuns(suite, RUNS)];
  const figures = [planned, counted, planned - counted].map((share) => share.toFixed(3));
  const more = Object.entries(rest).map((pair) => `, ${pair.join(" ")}`);
  const cells = [`${tasks} × ${episodes}`, `${100 * failureRate}%`, `${auc} against ${againstAuc}${more.join("")}`];
  console.log(`| ${[...cells, ...figures].join(" | ")} |`);
}

console.log("Pilots of 5 × 12 that show 0.7 to 0.8: the power of 5 × 24 with luck allowed for, without, and in truth");
const PILOTS = 2000;
const AUCS = [0.5, 0.6, 0.7, 0.8, 0.9];
const suiteAt = (auc, episodes) => ({ tasks: 5, episodes, failureRate: 0.3, auc });
const truePower = AUCS.map((auc) => powerOfWholeRuns(suiteAt(auc, 24), 1000));
const random = seeded(2);
const rows = Array.from({ length: PILOTS }, (_, i) => {
  const run = makeRun(simulatedEpisodes(random, suiteAt(AUCS[i % AUCS.length], 12)));
  const expected = expectedFromPilot(run, DEFAULT_SETTINGS, { monitor: "probe", against: "timer" });
  const promised = (own) => powerCurve({ tasks: 5, expected: own, level: 0.05, weighting: "pairs" })(24);
  const isGood = expected.auc > 0.7 && expected.auc < 0.8;
  return isGood ? [[promised(expected), promised({ ...expected, pilot: undefined }), truePower[i % AUCS.length]]] : [];
}).flat();
const means = [0, 1, 2].map((column) => rows.reduce((sum, row) => sum + row[column], 0) / rows.length);
console.log(`${rows.length} pilots:`, means.map((share) => share.toFixed(2)).join(", "));
