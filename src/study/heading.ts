import { groupBy, listSome, unique } from "../basics/arrays";
import { counted } from "../formats/counts";
import { describeProblem } from "../formats/refusal";
import { createCache } from "../metrics/cache";
import type { Settings } from "../metrics/settings";
import { describeTest } from "../report/primary-test";
import { scoreNotices } from "../report/score-notices";
import { buildOverview } from "../report/summary";
import { type Notice, warning } from "../run/notice";
import type { Refused } from "../run/reading";
import { type Run, TIMER } from "../run/run";
import { layoutOf } from "./layout";
import { studyPrimaryTest } from "./primary";
import { type Repeat, testedIn } from "./repeats";
import { checkStudySettings } from "./settings";
import { studyStatus } from "./status";
import type { Study } from "./study";
import type { StudyHeading } from "./table-types";
import { unlikeRuns } from "./unlike-runs";

const NAMED_RUNS = 3;

export const isSimulated = ({ manifest, savedManifest }: Run): boolean =>
  [manifest.origin, savedManifest.origin].includes("simulated");

export const originOf = ({ plan, runs }: Study): StudyHeading["origin"] =>
  plan.manifest.origin === "simulated" || [...runs.values()].some(isSimulated) ? "simulated" : "logged";

function whyRefused({ problems, question }: Refused): string {
  return question
    ? `${describeProblem({ ...problems[0], remedy: "" })} ${question.text}`
    : describeProblem(problems[0]);
}

/** What is not in the table, though it should be. An export keeps these, since it holds only the open runs. */
export function omissions({ plan, refused }: Study): Notice[] {
  const alike = groupBy(
    plan.runs.filter(({ id }) => refused.has(id)),
    ({ id }) => refused.get(id)?.question?.text ?? refused.get(id)?.problems[0].message,
  );
  const ofRuns = [...alike.values()].map((runs) => {
    const ids = runs.map(({ id }) => id);
    const subject =
      ids.length > 1
        ? `${counted(ids.length, "run")} are left out (${listSome(ids, NAMED_RUNS)}). The first`
        : `The run ${ids[0]} is left out`;
    return warning("refused-run", `${subject}: ${whyRefused(refused.get(ids[0]) as Refused)}`);
  });
  const unread = `Left out, as part of no run: ${listSome(plan.leftOut, NAMED_RUNS)}.`;
  return [
    ...(plan.manifest.exported?.notes ?? []).map((message) => warning("left-out", message)),
    ...ofRuns,
    ...(plan.leftOut.length > 0 ? [warning("left-out", unread)] : []),
  ];
}

function unusedFiles({ plan: { unused = [] } }: Study): Notice[] {
  const remedy =
    "A threshold or onset edits must lie in a folder that is one run; a run.json or exclusions.csv, under that name, beside or above its runs; and one protocol.json and study.json at the top.";
  return unused.length > 0 ? [warning("unused-files", `No run uses ${listSome(unused, NAMED_RUNS)}. ${remedy}`)] : [];
}

const known = createCache<Notice[]>(64);

/** A run's own warnings, and those about the scores of the monitors that are tested. */
export function warningsOf({ run, source: { monitor }, settings, cohort }: Repeat): Notice[] {
  const key = JSON.stringify([cohort.key, settings.window, settings.weighting]);
  return [
    ...known(run, `${key}${JSON.stringify(settings.onsets)}`, () => buildOverview(run, settings).notices),
    ...(monitor === TIMER ? [] : known(run, `${key} ${monitor}`, () => scoreNotices(run, settings, monitor))),
  ].filter((notice) => notice.level === "warning" && (notice.monitor ?? monitor) === monitor);
}

/** Each kind once for a benchmark, in the words of the first run that has it, or else thirty runs would bury the table. */
function runWarnings(study: Study, settings: Settings, methods: string[]): Notice[] {
  return layoutOf(study).benchmarks.flatMap((benchmark) => {
    const found = methods.flatMap((method) =>
      testedIn(study, settings, { benchmark, method }).repeats.flatMap((repeat) =>
        warningsOf(repeat).map((notice) => ({ notice, run: repeat.source.run, method })),
      ),
    );
    const kindOf = ({ notice, method }: (typeof found)[number]): string =>
      study.plan.runs.length > 1 ? `${notice.code} ${notice.monitor ? method : ""}` : notice.message;
    return [...groupBy(found, kindOf).values()].map((alike) => {
      const runs = unique(alike.map(({ run }) => run));
      const where =
        runs.length > 1
          ? `In ${runs[0]}, and likewise in ${counted(runs.length - 1, "more run")}: `
          : `In ${runs[0]}: `;
      return warning(alike[0].notice.code, `${study.plan.runs.length > 1 ? where : ""}${alike[0].notice.message}`);
    });
  });
}

/** `shown` are the methods whose warnings matter; all by default. */
export function headingOf(study: Study, settings: Settings, shown?: string[]): StudyHeading {
  checkStudySettings(study, settings);
  const { plan, runs, refused } = study;
  const { benchmarks, methods } = layoutOf(study);
  const ids = plan.runs.map(({ id }) => id);
  const primary = studyPrimaryTest(study);
  const methodNames = [...methods, TIMER];
  return {
    name: plan.name,
    origin: originOf(study),
    settings,
    protocol: studyStatus(study, settings),
    primaryTest: primary && describeTest(primary),
    runs: {
      planned: ids.length,
      open: runs.size,
      waiting: ids.filter((id) => !runs.has(id) && !refused.has(id)),
      refused: ids
        .filter((id) => refused.has(id))
        .map((id) => ({ id, message: whyRefused(refused.get(id) as Refused) })),
    },
    benchmarkNames: benchmarks,
    methodNames,
    notices: [
      ...omissions(study),
      ...unusedFiles(study),
      ...unlikeRuns(study, shown ?? methods),
      ...runWarnings(study, settings, shown ?? methodNames),
    ],
  };
}
