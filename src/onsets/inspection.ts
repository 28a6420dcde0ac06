import type { Episodes } from "../run/episodes";
import type { SensorLog } from "../run/sensor-log";
import type { RuleLimits } from "./limits";
import { type Readings, readingsOf } from "./readings";
import { applyRules, type Findings } from "./rules";
import { outOfStep, type Unusable, whyUnusable } from "./usability";

/** What one episode's sensors show. */
export interface Inspection {
  readings: Readings;
  unusable: Unusable | null;
  outOfStep: boolean;
  /** Null where the sensors are unusable, or no hold is in force. */
  findings: Findings | null;
}

type Known = Map<number, Inspection & { limitsKey: string }>;

/** Readings are kept for as long as their run is, and findings until a limit changes. */
const inspected = new WeakMap<SensorLog, Known>();

export function inspector(
  episodes: Episodes,
  sensors: SensorLog,
  limits: RuleLimits | null,
): (episode: number) => Inspection {
  const known: Known = inspected.get(sensors) ?? new Map();
  inspected.set(sensors, known);
  const limitsKey = JSON.stringify(limits);
  return (episode) => {
    const before = known.get(episode);
    if (before?.limitsKey === limitsKey) return before;
    const end = episodes.end[episode];
    const readings = before?.readings ?? readingsOf(sensors, episode);
    const unusable = before ? before.unusable : whyUnusable(readings, end);
    const findings = limits && !unusable ? applyRules(readings, end, limits) : null;
    const inspection = { readings, unusable, outOfStep: !unusable && outOfStep(readings, end), findings, limitsKey };
    known.set(episode, inspection);
    return inspection;
  };
}
