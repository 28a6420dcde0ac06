import type { Grouping } from "../report/alarm-curves/groups";

/** What each kind of chart of a run needs to be told. An episode is given by its index in the run. */
export interface RunKinds {
  roc: { monitors: string[] };
  tasks: { monitor: string };
  "task-roc": { monitor: string; task: string };
  peaks: { monitor: string; task: string };

  lengths: object;
  /** With null, the threshold in force. */
  "timer-rates": { threshold: number | null };
  /** `x` is the cutoff, as a point of the horizon curve. */
  "cut-roc": { monitor: string; x: number };
  horizon: { monitors: string[]; monitor: string; x: number };
  ladder: { monitors: string[] };

  rates: { monitor: string };
  traces: { monitor: string; task: string };
  catch: { monitor: string };
  sweep: { monitor: string };
  /** The task or the stream is highlighted. */
  achieved: { monitor: string; by: Grouping; task?: string; stream?: string };
  running: { monitor: string; span: number | null; stream?: string };

  leads: { monitor: string };
  warning: { monitor: string };
  "lead-tradeoff": { monitor: string };
  "forecast-tradeoff": { monitor: string };

  score: { monitor: string; episode: number };
  /** `sensor` is a position among an episode's charts of sensors. */
  sensor: { episode: number; sensor: number };
  timeline: { episode: number };
}

export interface StudyKinds {
  order: { benchmark: string };
  candidates: { benchmark: string; method: string };
  differences: { benchmark: string; method: string; against: string };
  /** `pair` is a position among the pairs of repeats, and `episode` an index into the first's run. */
  overlay: { benchmark: string; method: string; against: string; pair: number; episode: number };
}

type RequestOf<Kinds> = { [Kind in keyof Kinds]: { kind: Kind } & Kinds[Kind] }[keyof Kinds];

export type RunRequest = RequestOf<RunKinds>;
export type StudyRequest = RequestOf<StudyKinds>;

/** Names a chart, so that it can be described anew from the run, or from its anonymous copy. */
export type FigureRequest = RunRequest | StudyRequest;

export const isOfStudy = (request: FigureRequest): request is StudyRequest => "benchmark" in request;

const NAMED = {
  monitor: "monitor",
  monitors: "monitor",
  task: "task",
  stream: "stream",
  benchmark: "benchmark",
  method: "method",
  against: "method",
} as const;

type Rename = (kind: (typeof NAMED)[keyof typeof NAMED], name: string) => string;

/** The same request, for a copy whose names are other ones. */
export function renamedRequest<Request extends FigureRequest>(request: Request, rename: Rename): Request {
  const renamed = Object.entries(NAMED).flatMap(([key, kind]) => {
    const value = (request as Record<string, unknown>)[key] as string | string[] | undefined;
    if (value === undefined) return [];
    return [[key, Array.isArray(value) ? value.map((name) => rename(kind, name)) : rename(kind, value)]];
  });
  return { ...request, ...Object.fromEntries(renamed) };
}
