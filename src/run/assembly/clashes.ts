import { asText, wordAt } from "../../formats/column";
import { type Problem, quote } from "../../formats/refusal";
import type { Spans } from "../../formats/spans";
import { numbersIn } from "../columns";
import { isScore, monitorCandidates } from "../guesses/monitors";
import type { Manifest } from "../manifest";
import type { Question } from "../reading";
import { answer, offering, Problems } from "../refused";
import type { Series } from "../series";
import type { Sheet } from "../sheet";
import { byEpisode, rowAt } from "./arrange";
import type { Roster } from "./roster";
import { type Timeline, timelineOf, varies } from "./timeline";
import { type Clash, seriesOf, type Track } from "./tracks";

/** Columns in which two rows differ, and which are steady enough to be an id: the steadiest first. */
function telltales({ timeline: { sheet } }: Track, a: number, b: number): string[] {
  const { table, roles } = sheet;
  const used = Object.values(roles).flat();
  return [...table.columns]
    .filter(([name]) => !used.includes(name) && !isScore(name))
    .flatMap(([name, column]) => {
      const text = asText(column, table.rows);
      if (!text || wordAt(text, a) === wordAt(text, b)) return [];
      return sheet.takenFor.has(name) && text.values.length * 2 > table.rows
        ? []
        : [{ name, spans: text.values.length }];
    })
    .sort((x, y) => x.spans - y.spans)
    .map(({ name }) => name);
}

function describeClash({ episode, time, tracks, rows }: Clash, roster: Roster): { problem: Problem; likely: string[] } {
  const [first, second] = tracks.map(({ timeline }, i) => timeline.sheet.table.locate(rows[i]));
  const likely = tracks[0].timeline.sheet === tracks[1].timeline.sheet ? telltales(tracks[0], ...rows) : [];
  const other = first.file === second.file ? first.place : `${first.file}, ${first.place}`;
  const way =
    likely.length > 0
      ? `${quote(likely[0])} tells them apart: add it to`
      : "Add a column that tells them apart, such as a seed, to";
  const { sheet } = tracks[1].timeline;
  const what = sheet.roles.time.length > 0 ? `samples at time ${time} in` : "rows for";
  const problem = {
    ...second,
    column: sheet.roles.time[0] ?? tracks[1].column,
    message: `There are two ${what} ${roster.label(episode)}; the other is at ${other}.`,
    remedy: `${way} "episode" or name it as "stream", under "columns" in run.json. If a row is repeated, remove it.`,
  };
  return { problem, likely };
}

function waysToTellApart(clash: Clash, roster: Roster, manifest: Manifest): Question {
  const { roles, table } = clash.tracks[0].timeline.sheet;
  const byColumn = describeClash(clash, roster)
    .likely.slice(0, 2)
    .flatMap((name) => [
      answer(`${quote(name)} is the stream`, manifest, { columns: { stream: name } }),
      answer(`${quote(name)} is part of the task`, manifest, { columns: { task: [...roles.task, name] } }),
      answer(`${quote(name)} is part of the episode's id`, manifest, {
        columns: { episode: [...roles.episode, name] },
      }),
    ]);
  const acrossFiles =
    table.locate(clash.rows[0]).file !== clash.tracks[1].timeline.sheet.table.locate(clash.rows[1]).file;
  const byFile = (acrossFiles ? ["stream", "monitor"] : []).map((role) =>
    answer(`Each file is a ${role}`, manifest, { derive: [{ from: "$file", pattern: `{${role}}` }] }),
  );
  const [duration] = roles.time.length === 0 ? roles.duration : [];
  const asSamples = duration
    ? [answer(`Rows are samples, and ${quote(duration)} is no duration`, manifest, { columns: { duration: null } })]
    : [];
  return offering(...byFile, ...byColumn, ...asSamples);
}

function refusingClashes<T>(roster: Roster, manifest: Manifest, work: (onClash: (clash: Clash) => void) => T): T {
  const problems = new Problems();
  let first: Clash | undefined;
  const result = work((clash) => {
    first ??= clash;
    problems.add(() => describeClash(clash, roster).problem);
  });
  problems.refuse(() => waysToTellApart(first as Clash, roster, manifest));
  return result;
}

export const checkedSeries = (tracks: Track[], roster: Roster, manifest: Manifest): Series =>
  refusingClashes(roster, manifest, (onClash) => seriesOf(tracks, onClash));

/** With no scores to clash, two episodes that share an id would pass for one. */
export function refuseRepeatedRows(timeline: Timeline, roster: Roster, manifest: Manifest): void {
  const { start, kept, time, sheet } = timeline;
  const track = { timeline, column: sheet.roles.episode[0] };
  refusingClashes(roster, manifest, (onClash) => {
    for (let e = 0; e < start.length; e++) {
      for (let place = start[e] + 1; place < kept[e]; place++) {
        if (time[place] !== time[place - 1]) continue;
        const rows: Clash["rows"] = [rowAt(timeline, place - 1), rowAt(timeline, place)];
        onClash({ episode: e, time: time[place], tracks: [track, track], rows });
      }
    }
  });
}

/** Rows with no time, and with no scores or each with a duration of its own, are episodes that share an id rather than samples of one. */
export function refuseSharedIds(sheet: Sheet, episodeOf: Spans, roster: Roster, manifest: Manifest): void {
  const { table, roles, spread, holds } = sheet;
  const isBesideTimed = [...roster.episodeOf.keys()].some((other) => other.roles.time.length > 0);
  if (holds !== "samples" || spread || roles.time.length > 0 || !(roles.duration.length > 0 || isBesideTimed)) return;
  const grouped = byEpisode(episodeOf, roster.identities.count);
  const hasScores = monitorCandidates(sheet).some((name) => isScore(name) || varies(grouped, numbersIn(table, name)));
  if (hasScores && !roles.duration.some((name) => varies(grouped, numbersIn(table, name)))) return;
  refuseRepeatedRows(timelineOf(sheet, grouped, new Float64Array(table.rows)), roster, manifest);
}
