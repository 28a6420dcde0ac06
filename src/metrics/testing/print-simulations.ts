import { coverage, falseFindings, heldOutRate, SHIFTS, SUITES } from "./simulations";

const RUNS = 2000;
const row = (label, shares) =>
  console.log(`| ${label} | ${shares.map((x) => `${(100 * x).toFixed(1)}%`).join(" | ")} |`);

console.log("Coverage at a true AUC of", Object.keys(SHIFTS).join(", "));
for (const [label, failures] of Object.entries(SUITES)) {
  row(
    label,
    Object.keys(SHIFTS).map((auc) => coverage(failures, Number(auc), RUNS)),
  );
}

console.log("No signal: better and different under shortest-success, then under matched-pairs");
for (const [label, failures] of Object.entries(SUITES)) {
  const found = ["shortest-success", "matched-pairs"].map((name) => falseFindings(failures, name, RUNS));
  row(
    label,
    found.flatMap(({ better, different }) => [better, different]),
  );
}

console.log("Held-out false alarms at targets of 5%, 10% and 20%");
for (const rule of ["constant", "band"]) {
  for (const scope of ["all", "task"]) {
    row(
      `${rule}, ${scope}`,
      [0.05, 0.1, 0.2].map((alpha) => heldOutRate({ rule, scope, alpha }, RUNS)),
    );
  }
}
