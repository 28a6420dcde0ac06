import { byText } from "../../basics/arrays";
import { checkLimit } from "../../formats/limits";
import { isFromLog } from "../../formats/log-mark";
import { plainName } from "../../formats/plan";
import { quote, Refusal } from "../../formats/refusal";
import { MANIFEST_FILE, type Manifest, type MonitorDefinition } from "../../run/manifest";
import { TIMER } from "../../run/run";
import { columnOf, findColumn, isFilled, numbersIn, textOf } from "../columns";
import { Doubt } from "../doubt";
import { refuseBlanks } from "../mapping/identify";
import { columnsWithRoles, fileOf } from "../mapping/mapped-table";
import { isScore, LIKELINESS, likelinessOf, monitorCandidates, thresholded } from "../mapping/monitors";
import type { Timeline } from "../mapping/timeline";
import { anyStep, varies } from "../rows";
import { type SampleColumn, splitTimeline } from "./series";

/** Every column of samples, by the name that run.json would call it. */
type Catalogue = Map<string, (SampleColumn & { isCandidate: boolean })[]>;

/** Where rows are per monitor, a column goes by its monitor's name. */
function nameWithin(monitor: string, column: string, scores: string | undefined): string {
  if (column === scores) return monitor;
  return plainName(column) === "threshold" || thresholded(column) === scores
    ? `${monitor}_threshold`
    : `${monitor}/${column}`;
}

function catalogueOf(samples: Timeline[]): Catalogue {
  const catalogue: Catalogue = new Map();
  const add = (name: string, timeline: Timeline, column: string, isCandidate: boolean): void => {
    catalogue.set(name, [...(catalogue.get(name) ?? []), { timeline, column, isCandidate }]);
  };
  for (const timeline of samples) {
    const { log } = timeline;
    const candidates = monitorCandidates(log);
    const [byRow] = log.roles.monitor;
    if (byRow === undefined) {
      const columns = [...log.table.columns.keys()].filter((column) => !log.spread?.perRecord.has(column));
      for (const column of columns) add(column, timeline, column, candidates.includes(column));
      continue;
    }
    const names = textOf(log.table, byRow);
    refuseBlanks(log, "monitor", byRow, names);
    checkLimit("monitors", names.words.length, fileOf(log));
    const values = candidates.filter((column) => !/threshold$/i.test(column));
    const scores = candidates.find(isScore) ?? (values.length === 1 ? values[0] : undefined);
    const withRecords = [...candidates, ...(log.spread?.perRecord ?? [])];
    const own =
      scores === undefined
        ? candidates
        : withRecords.filter((column) => !nameWithin("", column, scores).startsWith("/"));
    for (const [monitor, part] of [...splitTimeline(timeline, names)].sort(([a], [b]) => byText(a, b))) {
      for (const column of own) add(nameWithin(monitor, column, scores), part, column, true);
    }
  }
  return catalogue;
}

/** Any other column is a monitor only if it moves within an episode. */
const isAlwaysMonitor = ({ timeline, column }: SampleColumn): boolean =>
  isScore(column) || isFromLog(timeline.log) || columnOf(timeline.log.table, column).tally.unclear > 0;

/** The likeliest first, since the first gives the headline: by name and by kind, never by result. */
function guessDefinitions(catalogue: Catalogue): MonitorDefinition[] {
  const numbers = ({ timeline, column }: SampleColumn): Float64Array => numbersIn(timeline.log.table, column);
  const moves = (source: SampleColumn): boolean =>
    varies({ ...source.timeline, stop: source.timeline.kept }, numbers(source));
  const counts = (source: SampleColumn): boolean =>
    !isScore(source.column) &&
    !anyStep(source.timeline, numbers(source), (value, before) => value <= before || !Number.isInteger(value));
  const found = [...catalogue]
    .filter(([, sources]) => sources.some((source) => source.isCandidate && (isAlwaysMonitor(source) || moves(source))))
    .map(([name, sources]) => ({ name, likeliness: sources.every(counts) ? LIKELINESS.counter : likelinessOf(name) }));
  const plain = new Set(found.map(({ name }) => plainName(name)));
  return found
    .sort((a, b) => a.likeliness - b.likeliness)
    .filter(({ name }) => !plain.has(plainName(thresholded(name) ?? "\0")))
    .map(({ name }) => (name === TIMER ? { name: `${TIMER} (logged)`, column: name } : { name }));
}

/** The tables in which a column has one value per episode. */
const perEpisodeIn = (timelines: Timeline[], name: string): SampleColumn[] =>
  timelines
    .map((timeline) => ({ timeline, column: findColumn(timeline.log.table, name) as string }))
    .filter(
      ({ timeline: { log }, column }) =>
        column !== undefined && (log.holds === "episodes" || log.spread?.perRecord.has(column)),
    );

function refuseUntimedScore({ timeline, column }: SampleColumn): never {
  const message = "This score is given once per episode, with no time, so it cannot be cut at the cutoff.";
  const remedy = 'Log it at every step, with the time. To see the timer alone, put "monitors": [] in run.json.';
  const proposals = [{ label: "Show the timer alone", change: { monitors: [] } }];
  const text = "The score has no time. Go on without it?";
  throw new Doubt({ file: fileOf(timeline.log), column, message, remedy }, { text, proposals });
}

function refuseAbsent(name: string, catalogue: Catalogue): never {
  const known = [...catalogue]
    .filter(([, sources]) => sources.some(({ timeline, column }) => !columnsWithRoles(timeline.log).includes(column)))
    .map(([name]) => quote(name));
  const remedy = known.length > 0 ? `Name one of ${known.slice(0, 30).join(", ")}.` : "Remove the monitor.";
  const message = `No file has the column ${quote(name)}.`;
  throw new Refusal({ file: MANIFEST_FILE, place: "at monitors", message, remedy });
}

export interface MonitorColumns {
  definition: MonitorDefinition;
  /** False for a guess that holds only while the column moves. */
  isCertain: boolean;
  scores: SampleColumn[];
  thresholds: SampleColumn[];
  episodeThresholds: SampleColumn[];
}

/** Finds the columns of each monitor, declared or guessed. */
export function findMonitors(timelines: Timeline[], manifest: Manifest): MonitorColumns[] {
  const catalogue = catalogueOf(timelines.filter(({ log }) => log.holds === "samples"));
  const definitions = manifest.monitors?.filter(({ alarmTime }) => !alarmTime) ?? guessDefinitions(catalogue);
  checkLimit("monitors", definitions.length, fileOf(timelines[0].log));
  const untimed = !manifest.monitors && definitions.length === 0 ? perEpisodeIn(timelines, "score")[0] : undefined;
  if (untimed && isFilled(columnOf(untimed.timeline.log.table, untimed.column))) refuseUntimedScore(untimed);
  const sourcesOf = (name: string | undefined): SampleColumn[] =>
    catalogue.get(findColumn({ columns: catalogue }, name ?? "\0") ?? "\0") ?? [];

  return definitions.map((declared) => {
    const { name, column = name } = declared;
    const scores = sourcesOf(column);
    if (scores.length === 0) {
      const [once] = perEpisodeIn(timelines, column);
      return once ? refuseUntimedScore(once) : refuseAbsent(column, catalogue);
    }
    const exists = (candidate: string): boolean =>
      sourcesOf(candidate).length > 0 || perEpisodeIn(timelines, candidate).length > 0;
    // A column's threshold was set for its values as logged, not for their running sum.
    const usual = [`${name}_threshold`, ...(declared.transform ? [] : [`${column}_threshold`])];
    const threshold = declared.threshold === undefined ? usual.find(exists) : (declared.threshold ?? undefined);
    if (threshold !== undefined && !exists(threshold)) refuseAbsent(threshold, catalogue);
    const thresholds = sourcesOf(threshold);
    const episodeThresholds = threshold === undefined ? [] : perEpisodeIn(timelines, threshold);
    const definition = { ...declared, threshold: threshold ?? null };
    const isCertain = Boolean(manifest.monitors) || scores.some(isAlwaysMonitor);
    return { definition, isCertain, scores, thresholds, episodeThresholds };
  });
}
