import { quote, Refusal } from "../../formats/refusal";
import { MANIFEST_FILE, type MonitorDefinition } from "../../run/manifest";
import type { Series } from "../../run/series";
import { findColumn } from "../columns";
import { fileOf } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import type { EpisodeIndex } from "./episode-index";
import { readFact } from "./facts";
import type { LoggedMonitor } from "./monitors";

/** A score of 0 from each episode's start, and of 1 from its alarm on. */
function stepsAt(alarms: Float64Array): Series {
  const [time, value] = [new Float64Array(2 * alarms.length), new Float64Array(2 * alarms.length)];
  const [start, stop] = [new Int32Array(alarms.length), new Int32Array(alarms.length)];
  for (const [e, alarm] of alarms.entries()) {
    start[e] = 2 * e + Number(alarm === 0);
    stop[e] = 2 * e + (alarm >= 0 ? 2 : 1);
    time[2 * e + 1] = alarm;
    value[2 * e + 1] = 1;
  }
  return { start, stop, time, value };
}

/** A monitor that logs only when it first alarmed. An alarm after the episode's end is none. */
export function readAlarmTimes(
  definition: MonitorDefinition & { alarmTime: string },
  timelines: Timeline[],
  index: EpisodeIndex,
  elapsed: (times: Float64Array) => Float64Array,
  end: Float64Array,
): LoggedMonitor {
  const { name, alarmTime } = definition;
  const columnIn = ({ log }: Timeline): string | undefined => findColumn(log.table, alarmTime);
  const scores = timelines.flatMap((timeline) =>
    [columnIn(timeline) ?? []].flat().map((column) => ({ timeline, column })),
  );
  if (scores.length === 0) {
    const message = `No file has the column ${quote(alarmTime)}.`;
    const remedy = 'Name a column of times, or a field of a list of events such as "events/t".';
    throw new Refusal({ file: MANIFEST_FILE, place: "at monitors", message, remedy });
  }
  const logged = elapsed(readFact(timelines, index, columnIn, (time) => time >= 0));
  const alarms = logged.map((time, e) => (time <= end[e] ? time : Number.NaN));
  const late = [...logged.keys()].filter((e) => logged[e] > end[e]);
  if (late.length > alarms.filter((time) => time >= 0).length) {
    throw new Refusal({
      file: fileOf(scores[0].timeline.log),
      column: alarmTime,
      message: `Most alarms come after their episode's end, as in ${index.label(late[0])}: at ${logged[late[0]]}, of ${end[late[0]]}.`,
      remedy: "Give them in the unit of the time or the duration.",
    });
  }
  const columns = {
    definition: { name, alarmTime, column: alarmTime },
    isCertain: true,
    scores,
    thresholds: [],
    episodeThresholds: [],
  };
  return { columns, scores: stepsAt(alarms), threshold: null };
}
