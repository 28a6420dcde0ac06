import { counted } from "../../formats/counts";
import { isFromLog } from "../../formats/log-mark";
import { Refusal } from "../../formats/refusal";
import { eachOverlap, NONE } from "../../formats/spans";
import { CALIBRATION, type Episodes, TEST } from "../../run/episodes";
import { type Exclusion, excludedAmong } from "../../run/exclusions";
import type { Manifest } from "../../run/manifest";
import { type Notice, note } from "../../run/notice";
import { findColumn, textOf } from "../columns";
import { Doubt } from "../doubt";
import { type Declared, resolveExclusions } from "../exclusions/resolve";
import { type ColumnUse, fileOf } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import { readAlarmTimes } from "./alarm-times";
import { type Assembly, withoutEpisodes } from "./assembly";
import { clockOrigins, elapsedSince, extentsOf, restarted, timeName } from "./clock";
import { findCopies } from "./copies";
import { readLength, settleEnds, statedLimits, stopsWithin } from "./ends";
import { EpisodeIndex, type Identities } from "./episode-index";
import { doubtOfDirection, isMonitor, type LoggedMonitor, leadingScores, readMonitors, usesOf } from "./monitors";
import { readOutcomes } from "./outcomes";
import { lastRealTimes, limitsOfLevelTasks } from "./padding";
import { readSensors, type SensorTable } from "./sensors";
import { readStatedOnsets } from "./stated-onsets";
import { findUnfinished } from "./unfinished";

interface Samples {
  timelines: Timeline[];
  monitors: LoggedMonitor[];
}

/** Without the samples after each episode's limit. */
function within(samples: Samples, limits: Float64Array): Samples {
  if (limits.every((limit) => limit === Number.POSITIVE_INFINITY)) return samples;
  const { timelines, monitors } = samples;
  return {
    timelines: timelines.map((rows) => ({ ...rows, kept: stopsWithin({ ...rows, stop: rows.kept }, limits) })),
    monitors: monitors.map((one) => ({ ...one, scores: { ...one.scores, stop: stopsWithin(one.scores, limits) } })),
  };
}

const countRows = (timelines: Timeline[]): number =>
  timelines.reduce((sum, { start, kept }) => kept.reduce((rows, stop, e) => rows + stop - start[e], sum), 0);

/** The limits that the scores show: by what run.json says of padding, or else where only one reading is reasonable. */
function limitsOfScores({ timelines, monitors }: Samples, failed: Uint8Array, task: Int32Array, manifest: Manifest) {
  const { padding, columns } = manifest;
  if (padding && padding !== "leading" && monitors.length > 0)
    return lastRealTimes(leadingScores(monitors, manifest), padding, failed);
  const areEndsStated = columns?.duration || columns?.sampleCount || timelines.every(({ log }) => isFromLog(log));
  const scores = areEndsStated ? [] : monitors.map(({ scores }) => scores);
  return limitsOfLevelTasks(scores, extentsOf(timelines, failed.length).last, failed, task);
}

/** A task's title is its description, where it has exactly one and is not named by it. */
function readTitles(timelines: Timeline[], { task, taskNames }: Identities) {
  const found = taskNames.map(() => new Set<string>());
  const uses: ColumnUse[] = [];
  for (const { log, episodeOf } of timelines) {
    const column = findColumn(log.table, "task_description");
    if (column === undefined || log.roles.task.includes(column)) continue;
    const text = textOf(log.table, column);
    uses.push({ files: log.files, column, as: "task title" });
    eachOverlap(episodeOf, text, (e, code) => {
      if (e !== NONE && code !== NONE) found[task[e]].add(text.words[code]);
    });
  }
  return { taskTitles: found.map((titles) => (titles.size === 1 ? [...titles][0] : null)), uses };
}

function refuseNoTest({ split }: Pick<Episodes, "split">, timelines: Timeline[]): void {
  if (split.includes(TEST)) return;
  const problem = {
    file: fileOf(timelines[0].log),
    message: "No episode has the split test, and every figure comes from those.",
    remedy:
      'Add them, or set "split" to null under "columns" in run.json to take all episodes for test. To set a threshold on them as they are, use timertrap calibrate.',
    code: "no-test-episode",
  } as const;
  // Training episodes must not come to set a threshold.
  if (split.length === 0 || split.some((own) => own !== CALIBRATION)) throw new Refusal(problem);
  const proposals = [
    { label: "Yes: take them for test episodes, which sets the same threshold", change: { columns: { split: null } } },
  ];
  throw new Doubt(problem, { text: "These are all calibration episodes. Open them to set a threshold?", proposals });
}

function withoutUnfinished(assembly: Assembly, untold: number[], manifest: Manifest): Assembly {
  const { episodes, isSure } = findUnfinished(assembly.timelines, assembly.episodes);
  const dropped = (manifest.dropUnfinished ?? isSure) ? [...new Set([...untold, ...episodes])] : untold;
  const message = `${counted(dropped.length, "episode")} that the log broke off in: left out.`;
  return withoutEpisodes(assembly, dropped, note("unfinished", message));
}

function withoutCopies(assembly: Assembly, manifest: Manifest): Assembly {
  if (!manifest.dropCopies) return assembly;
  const copies = [...findCopies(assembly.episodes, leadingScores(assembly.monitors, manifest)).keys()];
  const message = `${counted(copies.length, "episode")} with the very scores of another: left out.`;
  return withoutEpisodes(assembly, copies, note("copies", message));
}

/** Joins the mapped tables into episodes, monitors and sensors. */
export function assemble(
  mapped: Timeline[],
  sensorTables: SensorTable[],
  manifest: Manifest,
  calibrating: boolean,
  declared: Declared,
): Assembly & { exclusions: Exclusion[] } {
  const index = new EpisodeIndex(
    mapped.map(({ log }) => log),
    manifest.exported?.order,
  );
  const { identities } = index;
  const resolved = resolveExclusions(declared, identities);
  const excluded = excludedAmong(identities, resolved.exclusions);
  const joined = mapped.map((timeline) => index.join(timeline));
  const timed = joined.filter(({ log }) => log.holds === "samples");
  const clock = clockOrigins(timed, identities.count, manifest);
  const origins = clock ?? new Float64Array(identities.count);
  const logged = joined.map((timeline) => restarted(timeline, origins));
  const padded = { timelines: logged, monitors: readMonitors(logged, index, manifest) };

  const { failed, succeededAt, untold } = readOutcomes(logged, index, manifest, excluded);
  if (!calibrating) refuseNoTest(identities, logged);
  const durations = readLength("duration", logged, index);
  const stated = within(padded, statedLimits(logged, index, durations, succeededAt));
  const scoredUntil = limitsOfScores(stated, failed, identities.task, manifest);
  const { timelines, monitors: trimmed } = within(stated, scoredUntil);
  const [before, after] = [stated.timelines, timelines].map((own) => extentsOf(own, identities.count).last);
  const known = durations.map((duration, e) => (Number.isNaN(duration) || after[e] < before[e] ? after[e] : duration));
  const { end, notices: endNotices } = settleEnds(timelines, known, failed, index, manifest);

  const padding = countRows(logged) - countRows(timelines);
  const scored = padding > 0 ? trimmed.filter(isMonitor) : trimmed;
  const elapsed = (times: Float64Array): Float64Array =>
    times.map((time, e) => (time >= origins[e] ? elapsedSince(origins[e])(time) : time));
  const monitors =
    manifest.monitors?.map(({ name, alarmTime }) =>
      alarmTime
        ? readAlarmTimes({ name, alarmTime }, timelines, index, elapsed, end)
        : (scored.find(({ columns }) => columns.definition.name === name) as LoggedMonitor),
    ) ?? scored;
  const statedOnset = readStatedOnsets(timelines, index, { origins, end, failed }, manifest);
  const sensors = readSensors(sensorTables, timelines, index, origins, manifest);
  const { taskTitles, uses } = readTitles(timelines, identities);
  const notices: (Notice | false)[] = [
    clock !== null &&
      manifest.clock === undefined &&
      note(
        "wall-clock",
        `The time, ${timeName(timed[0])}, is taken for a wall clock: each episode starts at its first sample.`,
      ),
    ...endNotices,
    padding > 0 && note("padding", `${counted(padding, "row")} after the end of an episode: dropped as padding.`),
    monitors.length === 0 &&
      timed.length > 0 &&
      !manifest.monitors &&
      note(
        "no-monitor",
        "No column holds one number per sample that varies within an episode, so the timer is shown alone.",
      ),
    doubtOfDirection(monitors, manifest),
    ...sensors.notices,
    ...resolved.notices,
  ];
  const whole: Assembly = {
    episodes: { ...identities, taskTitles, failed, end, statedOnset },
    monitors,
    sensors,
    timelines,
    hasClock: clock !== null,
    padding,
    uses: [...monitors.flatMap(usesOf), ...uses, ...sensors.uses],
    notices: notices.filter((notice) => notice !== false),
  };
  const assembly = withoutCopies(withoutUnfinished(whole, untold, manifest), manifest);
  if (!calibrating) refuseNoTest(assembly.episodes, timelines);
  return { ...assembly, exclusions: resolved.exclusions };
}
