import { longCsv } from "./logs";
import { alternate, timeCommand } from "./measure";
import { against, ms, startTable, times } from "./print";

const assumed = (tasks, failureRate, auc, ...more) =>
  ["--tasks", tasks, "--failure-rate", failureRate, "--auc", auc, ...more].map(String);

export async function planning() {
  const row = startTable("Planning, with the command's start", "Plan", "Time", "To a report on the pilot", "Target");
  const pilot = longCsv({ rows: 75_000 });
  const plans = {
    "3 tasks, AUC 0.75": assumed(3, 0.3, 0.75),
    "10 tasks, 0.80 against 0.78": assumed(10, 0.3, 0.8, "--against-auc", 0.78),
    "1,000 tasks of 10,000 episodes, AUC 0.501": assumed(1000, 0.3, 0.501, "--episodes", 10_000),
    "100 tasks with 1% failures, 0.70 against 0.69": assumed(100, 0.01, 0.7, "--against-auc", 0.69),
    "A pilot of 75,000 rows": [pilot, "--monitor", "monitor_1"],
    "The same, against another monitor": [pilot, "--monitor", "monitor_2", "--against", "monitor_1"],
  };
  for (const [name, args] of Object.entries(plans)) {
    const [time, report] = await alternate(
      () => timeCommand("plan", ...args),
      () => timeCommand("report", pilot),
    );
    row(name, ms(time), times(time / report), against("2 s", time < 2000));
  }
}
