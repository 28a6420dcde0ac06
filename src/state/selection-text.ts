import { parseNumber } from "../metrics/settings-text";
import { EPISODE_FILTERS, type EpisodeFilter, KIND_FILTERS, type KindFilter } from "../report/episode-filters";
import { type EpisodeKey, SPLITS } from "../run/episodes";
import type { Selection } from "./place";

/** The names that a selection may use. Tasks and streams are those of any split. */
export interface Names {
  monitors: string[];
  allTasks: string[];
  allStreams: string[];
}

interface TextForm {
  write(selection: Selection): string | number | undefined;
  /** The change that the text makes, or null if it is not understood. */
  read(text: string, names: Names, selection: Selection): Selection | null;
}

const named = (field: "task" | "stream" | "versus", among: keyof Names): TextForm => ({
  write: (selection) => selection[field],
  read: (text, names) => (names[among].includes(text) ? { [field]: text } : null),
});

const number = (field: "cutoff" | "timer"): TextForm => ({
  write: (selection) => selection[field],
  read: (text) => (parseNumber(text) >= 0 && parseNumber(text) < Infinity ? { [field]: parseNumber(text) } : null),
});

/** An episode is named in four parts, and is whole only once all have been read. */
const ofEpisode = (field: keyof EpisodeKey, isKnown: (text: string, names: Names) => boolean): TextForm => ({
  write: ({ episode }) => episode?.[field],
  read: (text, names, { episode }) =>
    isKnown(text, names) ? { episode: { ...episode, [field]: text } as EpisodeKey } : null,
});

/** Plain `task` and `stream` are the filters among the settings. */
export const SELECTION_FORMS = new Map<string, TextForm>(
  Object.entries({
    "in-task": named("task", "allTasks"),
    "in-stream": named("stream", "allStreams"),
    show: {
      write: ({ show }) => show,
      read: (text) => (Object.hasOwn(EPISODE_FILTERS, text) ? { show: text as EpisodeFilter } : null),
    },
    kind: {
      write: ({ kind }) => kind,
      read: (text) => (KIND_FILTERS.some((kind) => kind === text) ? { kind: text as KindFilter } : null),
    },
    episode: ofEpisode("episode", () => true),
    "episode-task": ofEpisode("task", (text, names) => names.allTasks.includes(text)),
    "episode-stream": ofEpisode("stream", (text, names) => names.allStreams.includes(text)),
    "episode-split": ofEpisode("split", (text) => SPLITS.some((split) => split === text)),
    layout: { write: ({ layout }) => layout, read: (text) => (text === "table" ? { layout: text } : null) },
    versus: named("versus", "monitors"),
    cutoff: number("cutoff"),
    timer: number("timer"),
  } satisfies Record<string, TextForm>),
);

export function selectionToText(selection: Selection): [string, string][] {
  return [...SELECTION_FORMS].flatMap(([key, form]): [string, string][] => {
    const value = form.write(selection);
    return value === undefined ? [] : [[key, `${value}`]];
  });
}
