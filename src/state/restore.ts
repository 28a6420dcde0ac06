import { quote, Refusal } from "../formats/refusal";
import { isServed, WATCHED } from "../formats/served";
import type { Settings } from "../metrics/settings";
import { settingsFromText } from "../metrics/settings-text";
import type { StudySummary } from "../worker/studies";
import type { RunSummary } from "../worker/summary";
import { sameJson } from "./json";
import type { Link, Pair } from "./link";
import { type Names, PART_KINDS, type Place, SELECTION_FORMS, STUDY_VIEWS, VIEWS } from "./place";

export interface LinkTarget extends Names {
  /** The tasks and streams that have test episodes, which a filter may name. */
  tasks: string[];
  streams: string[];
  defaults: Settings;
  /** Null for a study at a URL, until all of it is read. */
  digest: string | null;
}

type Signed = Pick<LinkTarget, "digest">;

const REPEATABLE = ["threshold", "task", "stream", "onset-limit", "onset-edit", ...PART_KINDS];
const EPISODE_PARTS = 4;
const LISTED_WARNINGS = 20;

const hasChanged = ({ digest }: Link, run: Signed): boolean => !run.digest?.startsWith(digest ?? "");

/** The link's author is its reader, who knows that the files change. */
const isOwnAndChanging = (link: Link, run: Signed): boolean =>
  Boolean(run.digest?.startsWith(WATCHED)) || (isServed(link.url) && hasChanged(link, run));

/** Why the run may not be the one that the link was made for. */
export function digestWarnings(link: Link, run: Signed): string[] {
  const { url, digest, versioned } = link;
  if (isServed(url) || digest === run.digest || (digest === null && (url === null || !versioned))) return [];
  if (!hasChanged(link, run)) {
    return ["The link is cut off: settings may be missing, and the run's files cannot be checked against it."];
  }
  return ["The run has changed since the link was made: its files differ, so its figures may differ too."];
}

function readSetting([key, text]: Pair, run: LinkTarget, before: Settings): Settings | null {
  if ((key === "task" && !run.tasks.includes(text)) || (key === "stream" && !run.streams.includes(text))) return null;
  try {
    const settings = settingsFromText([[key, text]], before);
    const known = key !== "threshold" || Object.keys(settings.thresholds).every((name) => run.monitors.includes(name));
    return known ? settings : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** The change that one part of a link makes, or null if it means nothing for this run. */
function readPart([key, text]: Pair, run: LinkTarget, place: Place): Partial<Place> | null {
  if (key === "view") {
    const view = VIEWS.find((name) => name === text);
    return view ? { view } : null;
  }
  if (key === "monitor") return run.monitors.includes(text) ? { monitor: text } : null;
  const form = SELECTION_FORMS.get(key);
  if (form) {
    const change = form.read(text, run, place.selection);
    return change && { selection: { ...place.selection, ...change } };
  }
  const settings = readSetting([key, text], run, place.settings);
  return settings && { settings };
}

/** The place that a link names in its run, and each way in which that may not be what its author saw. */
export function restore(link: Link, run: LinkTarget): Place & { linkWarnings: string[] } {
  // A link with settings lists all its filters and thresholds, so it starts from none, not from the run's defaults.
  const lists = link.versioned && link.parts.some(([key]) => key === "window");
  const settings = lists ? { ...run.defaults, tasks: [], streams: [], thresholds: {} } : run.defaults;
  let place: Place = { view: "results", monitor: run.monitors[0], selection: {}, settings };
  const warnings = new Set(digestWarnings(link, run));
  const seen = new Set<string>();
  for (const [key, text] of link.parts) {
    // The reader's own edits come back from the browser's storage, which knows each episode by its content.
    if (key === "onset-edit" && isOwnAndChanging(link, run)) continue;
    // The same id may name another episode by now.
    if (key === "onset-edit" && hasChanged(link, run)) {
      warnings.add("The link's onset edits were made on the earlier files, and are left out.");
      continue;
    }
    const change = seen.has(key) && !REPEATABLE.includes(key) ? null : readPart([key, text], run, place);
    seen.add(key);
    if (change) place = { ...place, ...change };
    else warnings.add(`The link's part ${quote(`${key}=${text}`)} is not understood for this run, and is left out.`);
  }
  const { episode, ...selection } = place.selection;
  if (episode && Object.keys(episode).length < EPISODE_PARTS) {
    place.selection = selection;
    warnings.add("The link names its episode only in part, so none is selected.");
  }
  if (link.digest && isOwnAndChanging(link, run)) warnings.clear();
  const unlisted = warnings.size > LISTED_WARNINGS ? [`And ${warnings.size - LISTED_WARNINGS} more.`] : [];
  return { ...place, linkWarnings: [...[...warnings].slice(0, LISTED_WARNINGS), ...unlisted] };
}

/** The same in a study, or in the run of it that the link names, if that is open. */
export function restoreInStudy(link: Link, study: StudySummary, run: LinkTarget | null): ReturnType<typeof restore> {
  if (run) return restore(link, { ...run, defaults: study.defaults });
  const { member, parts } = link;
  const ofStudy = member === undefined ? parts : [];
  const place = restore(
    { ...link, parts: ofStudy },
    { ...study, monitors: study.methods, tasks: study.allTasks, streams: study.allStreams },
  );
  const lacks =
    member === undefined ? [] : [`The link is to the run ${quote(member)}, which is not open in this study.`];
  const view = STUDY_VIEWS.find((name) => name === place.view) ?? "compare";
  return { ...place, view, monitor: "", linkWarnings: [...place.linkWarnings, ...lacks] };
}

/** The reader's place in a run that was read anew, as far as the run still has it. */
export function carryOver(place: Place, before: RunSummary, run: RunSummary): Place {
  const { view, monitor, selection, settings } = place;
  const kept = (key: "tasks" | "streams"): string[] =>
    sameJson(before[key], run[key]) ? settings[key] : run.defaults[key];
  const definition = ({ reading }: RunSummary, of: string): unknown => reading.monitors.find(({ name }) => name === of);
  const thresholds = Object.entries(settings.thresholds).filter(([name]) =>
    sameJson(definition(before, name), definition(run, name)),
  );
  const sameNames = (["monitors", "allTasks", "allStreams"] as const).every((key) => sameJson(before[key], run[key]));
  return {
    view,
    monitor: run.monitors.includes(monitor) ? monitor : run.monitors[0],
    selection: sameNames ? selection : { open: selection.open },
    settings: {
      ...settings,
      thresholds: Object.fromEntries(thresholds),
      tasks: kept("tasks"),
      streams: kept("streams"),
    },
  };
}
