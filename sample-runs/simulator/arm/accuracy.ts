import { DEFAULT_LIMITS } from "../../../src/onsets/limits";
import { readingsOf } from "../../../src/onsets/readings";
import { applyRules } from "../../../src/onsets/rules";
import { AXES, SENSOR_CHANNELS, type SensorLog } from "../../../src/run/sensor-log";
import type { Series } from "../../../src/run/series";
import type { Row } from "../files";
import { seeded } from "../random";
import { simulateEpisode } from "./episode";
import { type Sensing, senseJoints, senseTags, TAG_IDS } from "./sensing";

/** In seconds. */
const TOLERANCE = 0.2;

export interface Accuracy {
  /** Failures with a true onset, and those given its kind and a time within the tolerance. */
  onsets: number;
  right: number;
  /** Of the rest: those marked too late, which would flatter a monitor. */
  late: number;
  /** Failures with no true onset, and those given one. */
  stalls: number;
  markedStalls: number;
  /** Events that a later grasp put right, and those taken for their episode's decisive event. */
  recoveries: number;
  markedRecoveries: number;
}

function seriesOf(rows: Row[], column: string): Series {
  const [time, value] = ["time", column].map((name) => Float64Array.from(rows, (row) => Number(row[name])));
  return { start: Int32Array.of(0), stop: Int32Array.of(rows.length), time, value };
}

function logOf(joints: Row[], tags: Row[]): SensorLog {
  const fromJoints = SENSOR_CHANNELS.filter((name) => name in joints[0]).map((name) => [name, seriesOf(joints, name)]);
  const fromTags = Object.entries(TAG_IDS).flatMap(([body, id]) => {
    const rows = tags.filter((row) => row.tag === id);
    return AXES.map((axis) => [`${body}_${axis}`, seriesOf(rows, axis)]);
  });
  return { files: [], channels: Object.fromEntries([...fromJoints, ...fromTags]) };
}

/** Runs the rules, at their default limits, on one simulated episode per seed. */
export function measureAccuracy(firstSeed: number, count: number, sensing: Sensing): Accuracy {
  const tally = { onsets: 0, right: 0, late: 0, stalls: 0, markedStalls: 0, recoveries: 0, markedRecoveries: 0 };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const random = seeded(seed);
    const episode = simulateEpisode(random, 0.8, random.uniform(0.012, 0.06));
    const log = logOf(senseJoints(episode, random, sensing), senseTags(episode, random, sensing));
    const { decisive } = applyRules(readingsOf(log, 0), episode.end, { ...DEFAULT_LIMITS, hold: 0.2 });
    const { onset, recovery, failed } = episode;
    const found = decisive?.time ?? Number.NaN;
    if (onset) {
      tally.onsets++;
      if (decisive?.kind === onset.kind && Math.abs(found - onset.time) <= TOLERANCE) tally.right++;
      if (found > onset.time + TOLERANCE) tally.late++;
    } else if (failed) {
      tally.stalls++;
      if (decisive) tally.markedStalls++;
    }
    if (recovery) {
      tally.recoveries++;
      if (found <= recovery.time + TOLERANCE) tally.markedRecoveries++;
    }
  }
  return tally;
}
