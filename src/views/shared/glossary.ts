/** Each term's name and definition. */
export const GLOSSARY = {
  monitor: ["monitor", "Anything that scores a running episode for its risk of failing."],
  timer: [
    "timer",
    "A built-in monitor whose score is just the time elapsed. Successes end early and failures run to the limit, so it looks good without knowing anything. A monitor is worth what it adds to the timer.",
  ],
  ranking: [
    "ranking",
    "The AUC within a task: the share of (failure, success) pairs in which the failure has the higher peak inside the window, a tie counting half. 0.500 is chance and 1.000 is perfect. No threshold changes it.",
  ],
  peak: ["peak", "An episode's highest score inside the window. With no score there, it ranks lowest."],
  window: [
    "window",
    "The stretch of each episode that the ranking looks at. By default it ends with the task's shortest success, when every success is still running, so that an episode's length gives nothing away.",
  ],
  cutoff: ["cutoff", "The time at which a task's window ends. Later scores never reach the ranking."],
  weighting: [
    "weighting",
    "How the tasks' AUCs are averaged: by each task's number of (failure, success) pairs, or all tasks alike.",
  ],
  interval: [
    "95% interval",
    "The range that the true value plausibly lies in, given so few episodes. Intervals made this way cover the truth in about 95% of repeated experiments.",
  ],
  roc: [
    "ROC curve",
    "The share of failures caught against the share of successes alarmed, at every threshold. The area under it is the AUC; the diagonal is chance.",
  ],
  ladder: [
    "ladder",
    "The steps from the usual AUC (all tasks pooled, whole episodes) to the ranking, which takes out task difficulty and elapsed time.",
  ],
  holm: [
    "Holm-adjusted p",
    "A p-value raised to allow for the number of comparisons shown, so that trying many does not make one look real. A registered primary test needs no raising.",
  ],
  threshold: ["threshold", "An episode alarms at its first score strictly above the threshold, however late."],
  target: [
    "target rate",
    "The false-alarm rate that you will put up with (alpha). The rule turns it into a threshold, using successes only.",
  ],
  rule: [
    "rule",
    "How the threshold is set. Constant: one conformal quantile of the successes' peaks. Band: a threshold that varies with time. Auto: a saved threshold.json, else the monitor's own logged threshold, else constant.",
  ],
  scope: ["scope", "Whether one threshold serves all tasks, or each task gets its own."],
  holdOut: [
    "hold-out",
    "In a run with no calibration episodes: a seeded share of each task's successes sets the threshold and is left out of the false-alarm rate, which makes that rate honest. The ranking keeps them.",
  ],
  inSample: [
    "in-sample",
    "The threshold was set on the very successes that the rate is measured on, so the rate meets its target by construction and says nothing of new episodes.",
  ],
  falseAlarmRate: ["false-alarm rate", "The share of successes in which the monitor alarms at any time."],
  caughtRate: [
    "caught rate",
    "The share of failures in which the monitor alarms at any time. Where failures run long a timer catches most, so this alone proves little.",
  ],
  timing: [
    "alarm timing",
    "In how many failures the monitor alarms before the matched timer, and after it. It needs no onset, and does not say whether an alarm came in time.",
  ],
  matchedTimer: [
    "matched timer",
    "An equally cautious timer: in each task, it alarms as early as it can with no more false alarms than the monitor made there.",
  ],
  onset: [
    "onset",
    "When a failure began, from a record that owes nothing to the monitor: the logs, sensors or an edit.",
  ],
  leadTime: [
    "lead time",
    "The onset minus the first alarm: positive is a warning. The median counts a miss as infinitely late. An alarm that is always on has the best lead of all, so read it with the false-alarm rate.",
  ],
  forecast: ["forecast", "A failure whose first alarm came before its onset."],
  late: ["late", "A failure whose first alarm came at or after its onset: a detection, not a warning."],
  missed: ["missed", "A failure with an onset and no alarm."],
  warningCurve: ["warning curve", "The share of failures with an onset that were warned of at least so far ahead."],
  stream: [
    "stream",
    "An ordered sequence of episodes: a robot, a day, or a seed of the rollouts. A training seed is a repeat of a study instead.",
  ],
  protocol: [
    "protocol",
    "The settings, locked before the test data was seen. Registered: this view uses exactly those. Exploratory: something was changed since. Mismatch: the run and its protocol disagree. Unregistered: the run cites none.",
  ],
  digest: ["digest", "A SHA-256 fingerprint. It shows that a file is unchanged, not when it was written."],
  primaryTest: ["primary test", "The one comparison that the protocol named in advance. Only it gets a verdict."],
  claim: ["claim", "A figure that a paper printed, listed in run.json to be recomputed from the logs."],
} satisfies Record<string, [string, string]>;

export type TermName = keyof typeof GLOSSARY;
