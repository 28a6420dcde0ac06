import type { Settings } from "../metrics/settings";
import { parseNumber } from "../metrics/settings-text";
import type { Grouping } from "../report/alarm-curves/groups";
import { EPISODE_FILTERS, type EpisodeFilter, KIND_FILTERS, type KindFilter } from "../report/episode-filters";
import type { EpisodeOrder } from "../report/episode-list";
import { type EpisodeKey, SPLITS } from "../run/episodes";
import { MEASURES, type Measure } from "../study/table-types";

export const VIEWS = ["results", "trap", "alarms", "episodes", "compare", "review", "protocol", "data"] as const;
export type View = (typeof VIEWS)[number] | "start";

/** Those that a study has as a whole. The others show one of its runs. */
export const STUDY_VIEWS = ["compare", "protocol", "data"] as const;

/** How many successes a running rate may be taken over, besides all so far. */
export const SPANS = ["20", "50", "200"] as const;
export const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"] as const;
const ORDERS: EpisodeOrder[] = ["log", "peak", "alarm", "lead", "end"];

/** What any table, pager or fold keeps in the address, under its own name: a column, a page, and 1 or 0. */
export const PART_KINDS = ["sort", "page", "open"] as const;
export type PartKind = (typeof PART_KINDS)[number];

/** What is picked inside a view. None of it changes a figure of the report. */
export interface Selection extends Partial<Record<PartKind, Record<string, number>>> {
  task?: string;
  stream?: string;
  slice?: string;
  show?: EpisodeFilter;
  kind?: KindFilter;
  order?: EpisodeOrder;
  episode?: EpisodeKey;
  /** The playhead, in that episode. */
  time?: number;
  speed?: (typeof SPEEDS)[number];
  /** The tasks as a table, in place of their charts. */
  layout?: "table";
  by?: Grouping;
  span?: (typeof SPANS)[number];
  /** What a study's table shows. */
  measure?: Measure;
  slices?: "yes" | "no";
  /** In a study, the method that stands where a run has its selected monitor. */
  method?: string;
  /** The monitor or method that the selected one is compared with, and on what. */
  versus?: string;
  benchmark?: string;
  /** Of the episodes on which the two disagree, those that this one gets right. */
  right?: "first" | "second";
  /** The demonstration's cutoff and timer threshold. */
  cutoff?: number;
  timer?: number;
}

/** All that an address restores, besides the run. */
export interface Place {
  view: View;
  monitor: string;
  selection: Selection;
  settings: Settings;
}

export interface Destination extends Place {
  /** The id of one of a study's runs. */
  member: string | undefined;
}

/** The names that a selection may use. Tasks and streams are those of any split. */
export interface Names {
  monitors: string[];
  allTasks: string[];
  allStreams: string[];
  /** Only a study has any. Its `monitors` are its methods. */
  benchmarks?: string[];
  /** Only a run of a study has any. */
  slices?: string[];
}

interface TextForm {
  write(selection: Selection): string | number | string[] | undefined;
  /** The change that the text makes, or null if it is not understood. */
  read(text: string, names: Names, selection: Selection): Selection | null;
}

type Word = Exclude<keyof Selection, PartKind | "episode">;

const word = (field: Word, among: keyof Names | readonly string[]): TextForm => ({
  write: (selection) => selection[field],
  read: (text, names) =>
    (typeof among === "string" ? names[among] : among)?.includes(text) ? { [field]: text } : null,
});

const number = (field: "cutoff" | "timer" | "time"): TextForm => ({
  write: (selection) => selection[field],
  read(text) {
    const value = parseNumber(text);
    return Number.isFinite(value) && (value >= 0 || field === "time") ? { [field]: value } : null;
  },
});

/** An episode is named in four parts, and is whole only once all have been read. */
const ofEpisode = (field: keyof EpisodeKey, isKnown: (text: string, names: Names) => boolean): TextForm => ({
  write: ({ episode }) => episode?.[field],
  read: (text, names, { episode }) =>
    isKnown(text, names) ? { episode: { ...episode, [field]: text } as EpisodeKey } : null,
});

const parts = (kind: PartKind): TextForm => ({
  write: (selection) => Object.entries(selection[kind] ?? {}).map(([name, value]) => `${name}=${value}`),
  read(text, _, selection) {
    const [, name, value] = /^(.+)=(-?\d{1,9})$/s.exec(text) ?? [];
    return name ? { [kind]: { ...selection[kind], [name]: Number(value) || 0 } } : null;
  },
});

/** By their keys in a link. Plain `task` and `stream` are the filters among the settings. */
export const SELECTION_FORMS = new Map<string, TextForm>(
  Object.entries({
    "in-task": word("task", "allTasks"),
    "in-stream": word("stream", "allStreams"),
    "in-slice": word("slice", "slices"),
    show: word("show", Object.keys(EPISODE_FILTERS)),
    kind: word("kind", KIND_FILTERS),
    order: word("order", ORDERS),
    episode: ofEpisode("episode", () => true),
    "episode-task": ofEpisode("task", (text, names) => names.allTasks.includes(text)),
    "episode-stream": ofEpisode("stream", (text, names) => names.allStreams.includes(text)),
    "episode-split": ofEpisode("split", (text) => SPLITS.some((split) => split === text)),
    time: number("time"),
    speed: word("speed", SPEEDS),
    layout: word("layout", ["table"]),
    by: word("by", ["task", "stream"]),
    span: word("span", SPANS),
    measure: word("measure", MEASURES),
    slices: word("slices", ["yes", "no"]),
    method: word("method", "monitors"),
    versus: word("versus", "monitors"),
    benchmark: word("benchmark", "benchmarks"),
    right: word("right", ["first", "second"]),
    cutoff: number("cutoff"),
    timer: number("timer"),
    sort: parts("sort"),
    page: parts("page"),
    open: parts("open"),
  } satisfies Record<string, TextForm>),
);

export function selectionToText(selection: Selection): [string, string][] {
  return [...SELECTION_FORMS].flatMap(([key, form]) =>
    [form.write(selection) ?? []].flat().map((value): [string, string] => [key, `${value}`]),
  );
}
