import { concat, inReadingOrder, unique } from "../../basics/arrays";
import { monitorStyle, type StyleOf } from "../../charts/colors";
import { counted } from "../../formats/counts";
import { countedSuccesses } from "../../metrics/alarm-counts";
import { type Cohort, cohortOf, type Outcomes } from "../../metrics/cohort";
import { monitorNamesOf } from "../../metrics/scorer";
import type { Settings } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { protocolStatus } from "../../protocol/status";
import { monitorAlarms } from "../../report/alarms";
import { describeThreshold, describeWindow, IN_SAMPLE, inProse } from "../../report/format";
import { scoreNotices } from "../../report/score-notices";
import { buildOverview } from "../../report/summary";
import { keyOf } from "../../run/episodes";
import type { Run } from "../../run/run";
import { isSimulated } from "../../study/heading";
import { figureOn, type Named, type PaperFigure } from "../figure";
import type { RunKinds } from "../request";
import { namedOrCounted, type Reach, standingOf, taskShortener, warningsOn } from "../wording";

/** What every recipe works from. */
export interface Subject {
  run: Run;
  settings: Settings;
  cohort: Cohort;
  unit: string | undefined;
  styleOf: StyleOf;
  /** Shortens a task's name for a title. */
  short(task: string): string;
}

export const subjectOf = (run: Run, settings: Settings): Subject => ({
  run,
  settings,
  cohort: cohortOf(run, settings),
  unit: run.manifest.timeUnit,
  styleOf: (name) => monitorStyle(monitorNamesOf(run), name),
  short: taskShortener(run.episodes.taskNames),
});

/** A chart with what it rests on. Its caption's counts, tasks and streams are taken from the very episodes. */
export type Drawn = Named &
  Reach & {
    episodes: ArrayLike<number>[];
    notes?: string[];
  };

/** A recipe gives no chart where the run has nothing to draw, and several where one would not fit a page. */
export type Recipes<Kind extends keyof RunKinds> = {
  [Own in Kind]: (subject: Subject, request: RunKinds[Own]) => Drawn[] | Promise<Drawn[]>;
};

export const episodesOf = (groups: Outcomes[]): Int32Array[] =>
  groups.flatMap(({ successes, failures }) => [successes, failures]);

/** Those that false alarms are counted on. */
export const judgedSuccesses = ({ run, settings }: Subject, among: Outcomes): Int32Array =>
  countedSuccesses(among, thresholdSetOf(run, settings).heldOut);

/** Completes "Episodes count …", for the ranking. */
export const windowOf = ({ settings, unit }: Subject): string => describeWindow(settings.window, unit ?? null);

export const cutoffNote = (subject: Subject): string =>
  `The cutoff is that of the ranking, which compares episodes ${windowOf(subject)}.`;

/** Where the thresholds in force came from. */
export function thresholdNotes({ run, settings }: Subject, monitors: string[]): string[] {
  const all = unique(monitors).map((monitor) => ({ monitor, ...monitorAlarms(run, settings, monitor).alarms }));
  const origins = all.map((alarms) => describeThreshold(alarms, settings));
  const said =
    unique(origins).length > 1 ? origins.map((text, i) => `For ${inProse(all[i].monitor)}: ${text}`) : origins;
  return [...unique(said), ...(all.some(({ inSample }) => inSample) ? [IN_SAMPLE] : [])];
}

/** 50 test episodes (42 successes, 8 failures), or 42 test successes. */
function describeMembers({ episodes }: Run, members: number[]): string {
  const split = keyOf(episodes, members[0]).split;
  const failures = members.filter((e) => episodes.failed[e]).length;
  const successes = members.length - failures;
  if (failures === 0 || successes === 0) return counted(members.length, `${split} ${failures ? "failure" : "success"}`);
  return `${counted(members.length, `${split} episode`)} (${counted(successes, "success")}, ${counted(failures, "failure")})`;
}

export function figureOf({ run, settings }: Subject, drawn: Drawn): PaperFigure {
  const { episodes } = run;
  const members = Array.from(concat(drawn.episodes));
  const within = (indices: Int32Array, names: string[], noun: string): string => {
    const own = unique(members.map((e) => indices[e])).map((index) => names[index]);
    return namedOrCounted(inReadingOrder(own, String), noun, names);
  };
  const monitors = unique(drawn.monitors);
  const notices = [
    ...buildOverview(run, settings).notices.filter(
      ({ monitor }) => monitor === undefined || monitors.includes(monitor),
    ),
    ...monitors.flatMap((monitor) => scoreNotices(run, settings, monitor)),
  ];
  const simulated = isSimulated(run);
  return figureOn(
    {
      source: `the ${simulated ? "simulated" : "logged"} run “${run.name}”`,
      simulated,
      monitors: monitors.map(inProse),
      episodes: describeMembers(run, members),
      tasks: `${within(episodes.task, episodes.taskNames, "task")} and ${within(episodes.stream, episodes.streamNames, "stream")}`,
      window: drawn.window,
      notes: drawn.notes ?? [],
      warnings: warningsOn(notices, drawn, settings),
      ...standingOf(protocolStatus(run, settings), drawn),
    },
    drawn,
  );
}
