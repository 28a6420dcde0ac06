// The charts of Compare. A run by itself is a study of one benchmark.

import { groupBy, listSome, unique } from "../basics/arrays";
import { monitorStyle, type StyleOf } from "../charts/colors";
import {
  candidateChart,
  differenceChart,
  differenceRows,
  orderChart,
  overlayChart,
  usualAndOurs,
} from "../charts/descriptions/compare";
import { counted } from "../formats/counts";
import type { Settings } from "../metrics/settings";
import { monitorAlarms } from "../report/alarms";
import { describeThreshold, describeWindow, inProse, qualifyComparison } from "../report/format";
import { CALIBRATION } from "../run/episodes";
import type { Notice } from "../run/notice";
import { type Run, TIMER } from "../run/run";
import { compareMethods } from "../study/comparison";
import { disagreements } from "../study/disagreements";
import { originOf, warningsOf } from "../study/heading";
import { layoutOf } from "../study/layout";
import { formatRange } from "../study/notes";
import { pairedTraces } from "../study/paired-traces";
import { type Repeat, testedIn } from "../study/repeats";
import { settingsForRun } from "../study/settings";
import { studyStatus } from "../study/status";
import { loneRunOf, type Study } from "../study/study";
import { studyTable } from "../study/table";
import { type Basis, figureOn, type Named, type PaperFigure } from "./figure";
import type { StudyKinds, StudyRequest } from "./request";
import { namedOrCounted, type Reach, standingOf, taskShortener, WHOLE_EPISODES, warningsOn } from "./wording";

interface Subject {
  study: Study;
  settings: Settings;
  styleOf: StyleOf;
  short(task: string): string;
  /** The repeats of a method on the chart's benchmark, and those that it lacks. */
  tested(method: string): ReturnType<typeof testedIn>;
}

/** The episodes of one run that a chart rests on. */
interface Sample {
  run: Run;
  members: ArrayLike<number> & Iterable<number>;
}

type Drawn = Named & Reach & Pick<Basis, "notes"> & { samples: Sample[]; split: string };

type Recipes = { [Kind in keyof StudyKinds]: (subject: Subject, request: StudyKinds[Kind]) => Drawn | null };

const windowOf = ({ settings, tested }: Subject, method: string): string =>
  describeWindow(settings.window, tested(method).repeats[0]?.run.manifest.timeUnit ?? null);

function repeatNotes({ tested }: Subject, methods: string[]): string[] {
  const cells = methods.filter((method) => method !== TIMER).map((method) => ({ method, ...tested(method) }));
  const counts = cells.map(({ repeats }) => repeats.length);
  return [
    ...(counts.some((count) => count > 1) ? [`Figures are means over ${formatRange(counts)} repeats.`] : []),
    ...cells.flatMap(({ method, missing }) =>
      missing.length > 0 ? `${method} lacks ${listSome(missing, 3)}, and is over the rest.` : [],
    ),
  ];
}

/** Each kind once, in the words of the first repeat that has it. */
const noticesOf = ({ tested }: Subject, method: string): Notice[] =>
  [...groupBy(tested(method).repeats.flatMap(warningsOf), ({ code }) => code).values()].map(([first]) => first);

const rankedIn = ({ run, cohort }: Repeat): Sample => ({
  run,
  members: cohort.ranked.flatMap(({ successes, failures }) => [...successes, ...failures]),
});

const RECIPES: Recipes = {
  order(subject, { benchmark }) {
    const { study, settings, styleOf, tested } = subject;
    const rows = usualAndOurs(studyTable(study, settings), benchmark);
    if (rows.length === 0) return null;
    const monitors = rows.map(({ method }) => method);
    return {
      name: ["order", benchmark],
      chart: orderChart(`How the order changes on ${benchmark}`, rows, styleOf),
      data: {
        columns: ["Method", "Usual AUC", "Place", "Ranking", "Place by ranking"],
        rows: rows.map(({ method, pooled, usual, auc, ours }) => [method, pooled, usual, auc, ours]),
      },
      monitors,
      samples: monitors.flatMap((method) => tested(method).repeats).map(({ run, cohort }) => ({ run, ...cohort })),
      split: "test",
      window: `${windowOf(subject, monitors[0])} for the ranking, and ${WHOLE_EPISODES} for the usual figure`,
      notes: repeatNotes(subject, monitors),
    };
  },

  candidates(subject, { benchmark, method }) {
    const { curve, repeats } = subject.tested(method);
    if (!curve) return null;
    const chart = candidateChart(`Candidates of ${method} on ${benchmark}`, curve, subject.styleOf(method));
    const calibrating = ({ run }: Repeat): Sample => ({
      run,
      members: [...run.episodes.split.keys()].filter((e) => run.episodes.split[e] === CALIBRATION),
    });
    return {
      name: ["candidates", method, benchmark],
      chart: { ...chart, y: { label: `Calibration AUC of ${method}` } },
      monitors: [method],
      samples: repeats.map(calibrating),
      split: "calibration",
      window: windowOf(subject, method),
      notes: repeatNotes(subject, [method]),
    };
  },

  differences(subject, { benchmark, method, against }) {
    const { study, settings, short, tested } = subject;
    const two = { first: method, second: against };
    const shown = compareMethods(study, settings, two).benchmarks.find((own) => own.benchmark === benchmark);
    const rows = shown && shown.tasks.length > 0 && differenceRows(shown, short);
    if (!rows) return null;
    const names = [rows[0].label, ...shown.tasks.map(({ task }) => task)];
    const caption = `Differences in AUC within tasks, ${rows[0].paired ? "paired" : "of independent figures"}, with 95% intervals that do not allow for the number of tasks.`;
    // The timer is met on the method's own runs.
    const judged = [method, against].filter((name) => name !== TIMER);
    return {
      name: ["differences", method, against, loneRunOf(study) ? "" : benchmark],
      chart: { ...differenceChart(two, rows), caption },
      data: {
        columns: ["Task", "Difference in AUC", "Low", "High", "Holm p"],
        rows: rows.map(({ difference, interval, pHolm }, i) => [
          names[i],
          difference,
          interval?.[0],
          interval?.[1],
          pHolm,
        ]),
      },
      monitors: [method, against],
      samples: judged.flatMap((name) => tested(name).repeats).map(rankedIn),
      split: "test",
      window: windowOf(subject, method),
      notes: [
        ...(rows.every(({ interval }) => interval) ? [] : ["A task with too few episodes has no interval."]),
        ...repeatNotes(subject, judged),
        ...qualifyComparison(rows[0]),
      ],
    };
  },

  overlay({ study, settings, styleOf, short }, { benchmark, method, against, pair, episode: index }) {
    const { sources, episodes } = disagreements(study, settings, { first: method, second: against, benchmark, pair });
    const episode = episodes.find(({ indices }) => indices[0] === index);
    if (!sources || !episode) return null;
    const names = [method, against];
    const traces = pairedTraces(study, settings, { sources, episode, names });
    const runs = sources.map(({ run }) => study.runs.get(run) as Run);
    const thresholds = sources.map(({ monitor }, side) => {
      const own = settingsForRun(runs[side], settings) as Settings;
      return `For ${inProse(names[side])}: ${describeThreshold(monitorAlarms(runs[side], own, monitor).alarms, own)}`;
    });
    const repeats = unique(sources.flatMap(({ repeat }) => repeat ?? []));
    const styled = traces.map((one) => ({ ...one, ...styleOf(one.name) }));
    return {
      name: ["traces", method, against, episode.key.episode, short(episode.key.task)],
      chart: overlayChart(episode, short(episode.key.task), styled, runs[0].manifest.timeUnit ?? null),
      monitors: names,
      samples: [{ run: runs[0], members: [index] }],
      split: "test",
      window: WHOLE_EPISODES,
      notes: [...(repeats.length > 0 ? [`Repeat: ${repeats.join(" and ")}.`] : []), ...thresholds],
      usesOnsets: !Number.isNaN(traces[0].trace.onset.time),
    };
  },
};

/** 120 test episodes (30 to 34 failures) a run */
function describeSamples(samples: Sample[], split: string): Pick<Basis, "episodes" | "tasks"> {
  const counts = (passes: (sample: Sample, e: number) => boolean, noun: string): string => {
    const each = samples.map((sample) => [...sample.members].filter((e) => passes(sample, e)).length);
    return unique(each).length === 1 ? counted(each[0], noun) : `${formatRange(each)} ${noun}s`;
  };
  const failures = counts(({ run }, e) => run.episodes.failed[e] === 1, "failure");
  const within = (noun: "task" | "stream"): string => {
    const names = samples.flatMap(({ run: { episodes }, members }) =>
      unique(Array.from(members, (e) => episodes[noun][e])).map((index) => episodes[`${noun}Names`][index]),
    );
    return namedOrCounted(unique(names), noun);
  };
  const runs = unique(samples.map(({ run }) => run)).length;
  return {
    episodes: `${counts(() => true, `${split} episode`)} (${failures})${runs > 1 ? ` in each of ${counted(runs, "run")},` : ""}`,
    tasks: `${within("task")} and ${within("stream")}`,
  };
}

/** Empty where the study has nothing to draw. */
export function describeOfStudy(study: Study, settings: Settings, request: StudyRequest): PaperFigure[] {
  const { benchmark } = request;
  const methods = [...layoutOf(study).methods, TIMER];
  const subject: Subject = {
    study,
    settings,
    styleOf: (name) => monitorStyle(methods, name),
    short: taskShortener(unique([...study.runs.values()].flatMap(({ episodes }) => episodes.taskNames))),
    tested: (method) => testedIn(study, settings, { benchmark, method }),
  };
  const drawn = RECIPES[request.kind](subject, request as never);
  if (!drawn) return [];
  const [origin, lone] = [originOf(study), loneRunOf(study)];
  const basis: Basis = {
    source: lone ? `the ${origin} run “${lone.name}”` : `${benchmark}, in the ${origin} study “${study.plan.name}”`,
    simulated: origin === "simulated",
    monitors: drawn.monitors.map(inProse),
    ...describeSamples(drawn.samples, drawn.split),
    window: drawn.window,
    notes: drawn.notes,
    warnings: warningsOn(
      drawn.monitors.flatMap((method) => noticesOf(subject, method)),
      drawn,
      settings,
    ),
    ...standingOf(studyStatus(study, settings), drawn),
  };
  return [figureOn(basis, drawn)];
}
