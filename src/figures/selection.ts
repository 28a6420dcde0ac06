// Which charts `timertrap figures` and Share write.

import { groupBy, listSome, unique } from "../basics/arrays";
import { monitorStyle, PALETTE_SIZE } from "../charts/colors";
import { SHORTEST_SUCCESS, WHOLE } from "../charts/descriptions/trap";
import { quote, Refusal } from "../formats/refusal";
import { cohortOf } from "../metrics/cohort";
import { monitorNamesOf } from "../metrics/scorer";
import type { Settings } from "../metrics/settings";
import { protocolOf } from "../protocol/settings-of";
import { episodesCalled, exampleName } from "../run/episodes";
import { type Run, TIMER } from "../run/run";
import { layoutOf } from "../study/layout";
import { protocolOfPlan } from "../study/settings";
import { type Study, studyOfRun } from "../study/study";
import type { PaperFigure } from "./figure";
import { describeOfRun } from "./of-run/describe";
import { describeOfStudy } from "./of-study";
import type { RunRequest, StudyRequest } from "./request";

export interface FigureWishes {
  /** The monitors or methods that get charts of their own. By default all, up to as many as there are colours. */
  monitors?: string[];
  /** What those are held against, task by task. The timer by default. */
  against?: string;
  /** Adds each task's ROC curve, peaks and traces. */
  byTask?: boolean;
  /** Adds the charts of these episodes, each named TASK/EPISODE. */
  episodes?: string[];
}

const OF_MONITOR = ["rates", "catch", "sweep", "leads", "warning", "lead-tradeoff", "forecast-tradeoff"] as const;
const OF_TASK = ["task-roc", "peaks", "traces"] as const;
const SENSORS = [0, 1, 2];

function requireKnown(noun: string, names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const remedy = `Choose among ${listSome(known.map(quote), 12)}.`;
  throw new Refusal({ message: `There is no ${noun} ${quote(unknown)}.`, remedy });
}

function episodesNamed({ episodes }: Run, name: string): number[] {
  const found = episodesCalled(episodes, name);
  if (found.length > 0) return found;
  const remedy = `Name one as TASK/EPISODE, such as ${quote(exampleName(episodes))}.`;
  throw new Refusal({ message: `There is no episode ${quote(name)}.`, remedy });
}

/** As many as there are colours, with the monitor of the primary test among them. */
function firstOf(names: string[], primary: string | undefined): string[] {
  const kept = unique([...names.filter((name) => name === primary), ...names]).slice(0, PALETTE_SIZE);
  return names.filter((name) => kept.includes(name));
}

/** Those that can share a chart. Where two have one colour, they are parted as the page's pager parts them. */
function inDistinctColors(chosen: string[], all: string[]): string[][] {
  const colors = unique(chosen.map((name) => monitorStyle(all, name).color));
  if (colors.length === chosen.length) return [chosen];
  return [...groupBy(chosen, (name) => Math.floor(all.indexOf(name) / PALETTE_SIZE)).values()];
}

function runRequests(run: Run, settings: Settings, chosen: string[], wishes: FigureWishes): RunRequest[] {
  const { tasks, ranked } = cohortOf(run, settings);
  // With no scores, the timer is the only monitor.
  const own = chosen.length > 0 ? chosen : [TIMER];
  const episodes = (wishes.episodes ?? []).flatMap((name) => episodesNamed(run, name));
  const ofMonitor = (monitor: string): RunRequest[] => [
    // A grid of one task would only repeat the ROC chart.
    ...(ranked.length > 1 ? [{ kind: "tasks", monitor } as const] : []),
    ...(settings.window === "whole" ? [] : [{ kind: "cut-roc", monitor, x: WHOLE } as const]),
    ...OF_MONITOR.filter((kind) => kind !== "rates" || monitor !== TIMER).map((kind) => ({ kind, monitor })),
    { kind: "achieved", monitor, by: "task" },
    { kind: "running", monitor, span: null },
    ...(wishes.byTask ? tasks.flatMap(({ name }) => OF_TASK.map((kind) => ({ kind, monitor, task: name }))) : []),
    ...episodes.map((episode) => ({ kind: "score", monitor, episode }) as const),
  ];
  const ofSeveral = (monitors: string[]): RunRequest[] => [
    { kind: "roc", monitors },
    { kind: "ladder", monitors },
    { kind: "horizon", monitors, monitor: monitors[0], x: SHORTEST_SUCCESS },
  ];
  return [
    ...inDistinctColors(chosen, monitorNamesOf(run)).flatMap((monitors) => ofSeveral([...monitors, TIMER])),
    { kind: "lengths" },
    { kind: "timer-rates", threshold: null },
    ...own.flatMap(ofMonitor),
    ...episodes.flatMap((episode) => SENSORS.map((sensor) => ({ kind: "sensor", episode, sensor }) as const)),
  ];
}

function comparisons(study: Study, methods: string[], against: string): StudyRequest[] {
  return layoutOf(study).benchmarks.flatMap((benchmark) =>
    methods.filter((name) => name !== against).map((method) => ({ kind: "differences", benchmark, method, against })),
  );
}

async function ofRun(run: Run, settings: Settings, wishes: FigureWishes): Promise<PaperFigure[]> {
  const { against = TIMER } = wishes;
  requireKnown("monitor", [...(wishes.monitors ?? []), against], monitorNamesOf(run));
  const named = wishes.monitors ?? firstOf(monitorNamesOf(run).slice(0, -1), protocolOf(run)?.primary?.monitor);
  const chosen = monitorNamesOf(run).filter((name) => name !== TIMER && named.includes(name));
  const figures: PaperFigure[] = [];
  for (const request of runRequests(run, settings, chosen, wishes)) {
    figures.push(...(await describeOfRun(run, settings, request)));
  }
  const study = studyOfRun(run);
  return [...figures, ...comparisons(study, chosen, against).flatMap((one) => describeOfStudy(study, settings, one))];
}

function ofStudy(study: Study, settings: Settings, wishes: FigureWishes): PaperFigure[] {
  const { benchmarks, methods } = layoutOf(study);
  const { monitors: chosen = firstOf(methods, protocolOfPlan(study.plan)?.primary?.monitor), against = TIMER } = wishes;
  if (wishes.byTask || wishes.episodes?.length) {
    throw new Refusal({
      message: "A study has no charts of one task or episode.",
      remedy: "Ask one of its runs for them.",
    });
  }
  requireKnown("method", [...chosen, against], [...methods, TIMER]);
  const requests = benchmarks.flatMap((benchmark): StudyRequest[] => [
    { kind: "order", benchmark },
    ...chosen.map((method) => ({ kind: "candidates", benchmark, method }) as const),
  ]);
  return [...requests, ...comparisons(study, chosen, against)].flatMap((one) => describeOfStudy(study, settings, one));
}

/** The charts of a run or a study. Those with nothing to draw are left out. */
export async function figuresOf(found: Run | Study, settings: Settings, wishes: FigureWishes = {}) {
  return "episodes" in found ? ofRun(found, settings, wishes) : ofStudy(found, settings, wishes);
}
