import { median } from "../../basics/arrays";
import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { describeScale } from "../../run/reading-words";
import type { Series } from "../../run/series";
import type { Assembly } from "../assembly/assembly";
import { onsetScales, scalesNear } from "../assembly/scales";
import type { Proposal } from "../doubt";
import { fileOf } from "../mapping/mapped-table";
import { type Finding, orAsItIs } from "./finding";

const TELLING_EPISODES = 4;
const EARLY = 0.15;
/** Sensors may be logged somewhat longer or shorter than scores, but not by this factor. */
const OTHER_UNIT = 4;

/** Units agree. Onsets in seconds beside a time in steps all seem to come at the very start. */
export function* onsetUnit({ timelines, episodes }: Assembly, manifest: Manifest): Iterable<Finding> {
  const log = timelines.find((timeline) => timeline.log.roles.onset.length > 0)?.log;
  if (!log || manifest.onsetScale !== undefined) return;
  const { failed, statedOnset, end } = episodes;
  const stated = [...failed.keys()]
    .filter((e) => failed[e] && statedOnset[e] > 0 && end[e] > 0)
    .map((e): [number, number] => [statedOnset[e], end[e]]);
  const early = stated.filter(([onset, length]) => onset <= EARLY * length);
  if (stated.length < TELLING_EPISODES || early.length < 0.9 * stated.length) return;
  const [column] = log.roles.onset;
  const message = `Nearly all onsets lie at the very start of their episode, such as ${early[0][0]} of ${early[0][1]}: they may have another unit than the time.`;
  const remedy = `State in run.json as "onsetScale" what to multiply them by. ${orAsItIs("onset unit")}`;
  yield {
    id: "onset unit",
    problem: { file: fileOf(log), column, message, remedy },
    asIs: "In the time's own unit",
    ask: () => ({ text: `In which unit is ${quote(column)}?`, proposals: onsetScales(timelines, stated) }),
  };
}

export function* sensorUnit({ sensors, episodes: { end } }: Assembly, manifest: Manifest): Iterable<Finding> {
  const { gripper_command: _, ...sampled } = sensors.log?.channels ?? {};
  const channels = Object.values(sampled);
  if (channels.length === 0 || manifest.sensorTimeScale !== undefined) return;
  const spanOf = (e: number): number =>
    Math.max(...channels.map(({ start, stop, time }) => (stop[e] > start[e] ? time[stop[e] - 1] - time[start[e]] : 0)));
  const ratios = end.map((length, e) => length / spanOf(e)).filter((ratio) => ratio > 0 && Number.isFinite(ratio));
  const ratio = median(ratios.sort());
  if (ratios.length < TELLING_EPISODES || !(ratio > OTHER_UNIT || ratio < 1 / OTHER_UNIT)) return;
  const factor = Number(Math.max(ratio, 1 / ratio).toPrecision(2));
  const message = `Its times span ${factor} times ${ratio > 1 ? "less" : "more"} than the episodes do: they may have another unit.`;
  const remedy = `State in run.json as "sensorTimeScale" what to multiply them by. ${orAsItIs("sensor unit")}`;
  const proposals = scalesNear(ratio).map((sensorTimeScale) => ({
    label: `In another unit: ${describeScale(sensorTimeScale)}`,
    change: { sensorTimeScale },
  }));
  yield {
    id: "sensor unit",
    problem: { file: fileOf(sensors.tables[0]), message, remedy },
    asIs: "In the unit of the scores' time",
    ask: () => ({ text: "In which unit are the sensors' times?", proposals }),
  };
}

/** How the width has changed by the end of each stretch in which the command stands: summed, with the command's sign. */
function answersToCommands(command: Series, width: Series): number[] {
  const answers: number[] = [];
  for (let e = 0; e < command.start.length; e++) {
    let place = width.start[e];
    const widthAt = (time: number): number => {
      while (place + 1 < width.stop[e] && width.time[place + 1] <= time) place++;
      return place < width.stop[e] ? width.value[place] : Number.NaN;
    };
    let last: { isHigh: boolean; width: number } | undefined;
    const settle = (time: number): number => {
      const now = widthAt(time);
      if (last) answers.push((now - last.width) * (last.isHigh ? 1 : -1));
      return now;
    };
    for (let i = command.start[e]; i < command.stop[e]; i++) {
      const isHigh = command.value[i] > 0.5;
      if (!Number.isNaN(command.value[i]) && isHigh !== last?.isHigh) last = { isHigh, width: settle(command.time[i]) };
    }
    settle(Number.POSITIVE_INFINITY);
  }
  return answers.filter((answer) => !Number.isNaN(answer));
}

/** A command of 1 closes the fingers. If they widen after it, 1 opens them. */
export function* gripperSense({ sensors }: Assembly, manifest: Manifest): Iterable<Finding> {
  const { gripper_command: command, gripper_width: width } = sensors.log?.channels ?? {};
  if (!command || !width || manifest.gripperCommand) return;
  const answers = answersToCommands(command, width);
  const widening = answers.reduce((sum, answer) => sum + Math.max(0, answer), 0);
  const narrowing = answers.reduce((sum, answer) => sum - Math.min(0, answer), 0);
  if (!(widening > 3 * narrowing) || answers.filter((answer) => answer > 0).length < 2) return;
  const message = "The fingers widen when the gripper's command turns to 1, although 1 is taken to close them.";
  const remedy = `Set "gripperCommand" in run.json to "1-opens". ${orAsItIs("gripper")}`;
  const proposals: Proposal[] = [{ label: "1 opens the gripper", change: { gripperCommand: "1-opens" } }];
  yield {
    id: "gripper",
    problem: { file: fileOf(sensors.tables[0]), message, remedy },
    asIs: "1 closes the gripper",
    ask: () => ({ text: "What does a gripper command of 1 do?", proposals }),
  };
}
