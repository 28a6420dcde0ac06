import { counted } from "../../formats/counts";
import { Refusal } from "../../formats/refusal";
import type { Spans } from "../../formats/spans";
import { columnOf, isFilled } from "../columns";
import { type Episodes, TEST } from "../episodes";
import type { Monitor } from "../run";
import { type Context, fileOf, isGuessed, type Sheet, withdraw } from "../sheet";
import { byText } from "../words";
import { refuseRepeatedRows, refuseSharedIds } from "./clashes";
import { extentsOf, restartClocks } from "./clock";
import { readLengths, settleEnds } from "./ends";
import { buildMonitors } from "./monitor-series";
import { findMonitors } from "./monitors";
import { readOutcomes } from "./outcomes";
import { dropAfter, limitsOfScores, looksPadded, refusePadded } from "./padding";
import type { Roster } from "./roster";
import { readStatedOnsets } from "./stated-onsets";
import { arrangeSheet, type Timeline } from "./timeline";
import { taskTitles } from "./titles";
import { hasRepeatedTimes } from "./tracks";

export interface Assembly {
  episodes: Episodes;
  monitors: Monitor[];
  /** What was taken off each episode's times. */
  origins: Float64Array;
  padding: number;
}

function arrangeAll(roster: Roster, { manifest }: Context): Timeline[] {
  const sheets = [...roster.episodeOf.keys()].sort((a, b) => byText(fileOf(a), fileOf(b)));
  const statesOnsets = ({ table, roles }: Sheet): boolean =>
    roles.onset.some((name) => isFilled(columnOf(table, name)));
  const hasGuessedOnset = isGuessed(manifest, "onset") && sheets.some(statesOnsets);
  return sheets.map((sheet) => {
    const episodeOf = roster.episodeOf.get(sheet) as Spans;
    refuseSharedIds(sheet, episodeOf, roster, manifest);
    return arrangeSheet(sheet, episodeOf, roster.identities.count, manifest, hasGuessedOnset);
  });
}

function refuseNoTest({ identities, episodeOf }: Roster): void {
  if (identities.split.includes(TEST)) return;
  throw new Refusal({
    file: fileOf([...episodeOf.keys()][0]),
    message: "No episode has the split test, and every figure comes from those.",
    remedy: 'Add them, or set "split" to null under "columns" in run.json to take all episodes for test.',
    code: "no-test-episode",
  });
}

/** From identified sheets to episodes and monitors. Each step needs what the one before it settled. */
export function assemble(roster: Roster, context: Context): Assembly {
  const { manifest, notices } = context;
  const { identities } = roster;
  const { count } = identities;
  const timelines = arrangeAll(roster, context);
  const samples = timelines.filter(({ sheet }) => sheet.holds === "samples");
  const origins = restartClocks(samples, count, context);

  // Episodes that share an id look like outcomes that turn back, so clashes are looked for first.
  const unpadded = findMonitors(timelines, manifest);
  const scored = new Set(unpadded.flatMap(({ scores }) => scores.map(({ timeline }) => timeline.sheet)));
  for (const timeline of samples) if (!scored.has(timeline.sheet)) refuseRepeatedRows(timeline, roster, manifest);
  buildMonitors(
    unpadded.filter(({ scores }) => scores.some(({ timeline }) => hasRepeatedTimes(timeline))).slice(0, 1),
    roster,
    manifest,
  );

  const outcomes = readOutcomes(timelines, roster, manifest);
  const { failed } = outcomes;
  refuseNoTest(roster);
  const { stated, doubtful, limits } = readLengths(timelines, roster, outcomes, context);
  let padding = dropAfter(samples, limits);
  if (!manifest.columns?.duration && !manifest.columns?.sampleCount) {
    const tracks = unpadded.flatMap(({ scores }) => scores);
    padding += dropAfter(samples, limitsOfScores(tracks, extentsOf(samples, count).last, failed, identities));
  }
  const { last } = extentsOf(samples, count);
  const withDuration = timelines.filter(({ sheet }) => sheet.roles.duration.length > 0);
  if (doubtful && !manifest.columns?.sampleCount && looksPadded(doubtful, last, failed, identities))
    refusePadded(withDuration[0], context);
  for (const { sheet } of doubtful ? withDuration : [])
    withdraw(sheet, "duration", sheet.roles.duration, "the last sample is the end");
  const end = settleEnds(
    timelines,
    stated.map((duration, e) => (Number.isNaN(duration) ? last[e] : duration)),
    failed,
    roster,
    context,
  );
  if (padding > 0) {
    notices.push({
      code: "padding",
      level: "note",
      message: `${counted(padding, "row")} after the end of an episode: dropped as padding.`,
    });
  }

  // A column that only moves in the padding is no monitor.
  for (const { sheet } of padding > 0 ? timelines : []) sheet.takenFor.clear();
  const monitors = buildMonitors(padding > 0 ? findMonitors(timelines, manifest) : unpadded, roster, manifest);
  if (monitors.length === 0 && samples.length > 0 && !manifest.monitors) {
    const message = "No column holds one number per sample that varies within an episode, so the timer is shown alone.";
    notices.push({ code: "no-monitor", level: "note", message });
  }
  const statedOnset = readStatedOnsets(timelines, roster, { origins, ends: end, failed });
  return {
    episodes: { ...identities, taskTitles: taskTitles(roster), failed, end, statedOnset },
    monitors,
    origins,
    padding,
  };
}
