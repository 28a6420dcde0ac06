import { checkLimit } from "../../formats/limits";
import { plainName } from "../../formats/plan";
import { quote } from "../../formats/refusal";
import { columnOf, findColumn, isFilled, numbersIn, textOf } from "../columns";
import { isScore, monitorCandidates, thresholded } from "../guesses/monitors";
import { refuseBlanks } from "../identify";
import { MANIFEST_FILE, type Manifest, type MonitorDefinition } from "../manifest";
import { answer, Doubt, offering } from "../refused";
import { TIMER } from "../run";
import { fileOf, take } from "../sheet";
import { byText } from "../words";
import { anyStep, type Timeline, varies } from "./timeline";
import { splitTimeline, type Track } from "./tracks";

/** Every column of samples, by the name that run.json would call it. */
type Catalogue = Map<string, (Track & { isCandidate: boolean })[]>;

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
    const { sheet } = timeline;
    const candidates = monitorCandidates(sheet);
    const [byRow] = sheet.roles.monitor;
    if (byRow === undefined) {
      const columns = [...sheet.table.columns.keys()].filter((column) => !sheet.spread?.perRecord.has(column));
      for (const column of columns) add(column, timeline, column, candidates.includes(column));
      continue;
    }
    const names = textOf(sheet.table, byRow);
    refuseBlanks(sheet, "monitor", byRow, names);
    checkLimit("monitors", names.words.length, fileOf(sheet));
    const values = candidates.filter((column) => !/threshold$/i.test(column));
    const scores = candidates.find(isScore) ?? (values.length === 1 ? values[0] : undefined);
    const withRecords = [...candidates, ...(sheet.spread?.perRecord ?? [])];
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

function guessDefinitions(catalogue: Catalogue): MonitorDefinition[] {
  const isMonitor = ({ timeline, column, isCandidate }: Track & { isCandidate: boolean }): boolean => {
    const { numbers, tally } = columnOf(timeline.sheet.table, column);
    const real = { ...timeline, stop: timeline.kept };
    return isCandidate && (isScore(column) || tally.unclear > 0 || (numbers !== null && varies(real, numbers)));
  };
  const names = [...catalogue].filter(([, tracks]) => tracks.some(isMonitor)).map(([name]) => name);
  const plain = new Set(names.map(plainName));
  // The first monitor gives the headline, which a step counter under another name should not.
  const counts = ({ timeline, column }: Track): boolean =>
    !anyStep(
      timeline,
      numbersIn(timeline.sheet.table, column),
      (value, before) => value <= before || !Number.isInteger(value),
    );
  const counters = new Set(
    names.filter((name) => catalogue.get(name)?.every((track) => !isScore(track.column) && counts(track))),
  );
  return names
    .sort((a, b) => Number(counters.has(a)) - Number(counters.has(b)))
    .filter((name) => !plain.has(plainName(thresholded(name) ?? "\0")))
    .map((name) => (name === TIMER ? { name: `${TIMER} (logged)`, column: name } : { name }));
}

/** The tables in which a column has one value per episode. */
const perEpisodeIn = (timelines: Timeline[], name: string): Track[] =>
  timelines
    .map((timeline) => ({ timeline, column: findColumn(timeline.sheet.table, name) as string }))
    .filter(
      ({ timeline: { sheet }, column }) =>
        column !== undefined && (sheet.holds === "episodes" || sheet.spread?.perRecord.has(column)),
    );

function refuseUntimedScore({ timeline, column }: Track, manifest: Manifest): never {
  const message = "This score is given once per episode, with no time, so it cannot be cut at the cutoff.";
  const remedy = 'Log it at every step, with the time. To see the timer alone, put "monitors": [] in run.json.';
  const question = offering(answer("Show the timer alone", manifest, { monitors: [] }));
  throw new Doubt({ file: fileOf(timeline.sheet), column, message, remedy }, question);
}

function refuseAbsent(name: string, catalogue: Catalogue): never {
  const known = [...catalogue].filter(([, tracks]) =>
    tracks.some(({ timeline, column }) => !Object.values(timeline.sheet.roles).flat().includes(column)),
  );
  const remedy =
    known.length > 0
      ? `Name one of ${known
          .slice(0, 30)
          .map(([name]) => quote(name))
          .join(", ")}.`
      : "Remove the monitor.";
  throw new Doubt(
    { file: MANIFEST_FILE, place: "at monitors", message: `No file has the column ${quote(name)}.`, remedy },
    offering(),
  );
}

export interface MonitorSource {
  definition: MonitorDefinition;
  scores: Track[];
  thresholds: Track[];
  episodeThresholds: Track[];
}

/** Finds the columns of each monitor, declared or guessed. */
export function findMonitors(timelines: Timeline[], manifest: Manifest): MonitorSource[] {
  const catalogue = catalogueOf(timelines.filter(({ sheet }) => sheet.holds === "samples"));
  const definitions = manifest.monitors ?? guessDefinitions(catalogue);
  checkLimit("monitors", definitions.length, fileOf(timelines[0].sheet));
  const untimed = !manifest.monitors && definitions.length === 0 ? perEpisodeIn(timelines, "score")[0] : undefined;
  if (untimed && isFilled(columnOf(untimed.timeline.sheet.table, untimed.column)))
    refuseUntimedScore(untimed, manifest);
  const tracksOf = (name: string | undefined): Track[] =>
    catalogue.get(findColumn({ columns: catalogue }, name ?? "\0") ?? "\0") ?? [];

  return definitions.map((declared) => {
    const { name, column = name } = declared;
    const scores = tracksOf(column);
    if (scores.length === 0) {
      const [once] = perEpisodeIn(timelines, column);
      return once ? refuseUntimedScore(once, manifest) : refuseAbsent(column, catalogue);
    }
    const exists = (candidate: string): boolean =>
      tracksOf(candidate).length > 0 || perEpisodeIn(timelines, candidate).length > 0;
    // A column's threshold was set for its values as logged, not for their running sum.
    const usual = [`${name}_threshold`, ...(declared.transform ? [] : [`${column}_threshold`])];
    const threshold = declared.threshold === undefined ? usual.find(exists) : (declared.threshold ?? undefined);
    if (threshold !== undefined && !exists(threshold)) refuseAbsent(threshold, catalogue);
    const thresholds = tracksOf(threshold);
    const episodeThresholds = threshold === undefined ? [] : perEpisodeIn(timelines, threshold);
    for (const track of scores) take(track.timeline.sheet, track.column, `monitor ${name}`);
    for (const track of [...thresholds, ...episodeThresholds])
      take(track.timeline.sheet, track.column, `threshold of ${name}`);
    return { definition: { ...declared, threshold: threshold ?? null }, scores, thresholds, episodeThresholds };
  });
}
