import { findGrasps, type Grasp } from "./grasps";
import type { RuleLimits } from "./limits";
import type { Moment, SensorEvent } from "./onsets";
import { restingDistance } from "./placement";
import type { Readings } from "./readings";
import { findSlide, referenceReach } from "./slip";
import { earliestDrop, earliestLoss, hiddenBefore, slideBeforeSighting } from "./unseen";

/** A stretch in which the object was held. */
export interface Hold {
  from: number;
  to: number;
  /** The object's distance from the hand at its start; null if that was unseen. */
  reach: number | null;
}

export interface Findings {
  holds: Hold[];
  /** In time order. */
  events: SensorEvent[];
  /** The first event with no hold after it. It is the onset if the episode failed. */
  decisive: SensorEvent | null;
  /** Whether the last hold, or where its object came to rest, could not be checked for want of tags. */
  unseen: boolean;
  /** Whether the decisive event has an exact time, though a slip could have gone unseen before it. */
  maybeLate: boolean;
}

interface Verdict {
  hold: Hold | null;
  event: SensorEvent | null;
  unseen: boolean;
}

function slideOf(
  readings: Readings,
  { start, earliestRelease: release, emptied }: Grasp,
  steady: [number, number],
  reach: number,
  limits: RuleLimits,
): Moment | null {
  // Fingers that go on to close were held apart by the object until then.
  const hidden = emptied ? null : slideBeforeSighting(readings, reach, { start, release }, steady, limits);
  return hidden ?? findSlide(readings.reach, reach, steady[1], release, limits);
}

function judgeGrasp(readings: Readings, grasp: Grasp, nextHold: number, limits: RuleLimits): Verdict {
  const { steady, emptied, release, earliestRelease } = grasp;
  if (!steady) {
    return { hold: null, event: emptied && { ...emptied, kind: "missed-grasp", limit: "emptyWidth" }, unseen: false };
  }
  const held = steady[1];
  const reach = referenceReach(readings.reach, steady, earliestRelease, limits);
  const slid = reach === null ? null : slideOf(readings, grasp, steady, reach, limits);
  const first = slid && (!emptied || slid.time < emptied.time) ? slid : emptied;
  if (first) {
    const latest = Math.min((slid ?? first).latest, (emptied ?? first).latest);
    const limit = first === slid ? "slipDistance" : "emptyWidth";
    const time =
      first === slid || reach === null ? first.time : earliestDrop(readings, reach, steady, first.time, limits);
    const event: SensorEvent = { time, latest, kind: "slip", limit };
    return { hold: { from: held, to: latest, reach }, event, unseen: false };
  }
  const hold = { from: held, to: release, reach };
  if (!Number.isFinite(release)) return { hold, event: null, unseen: reach === null };
  const distance = restingDistance(readings, grasp, nextHold, limits);
  if (distance === null || distance <= limits.goalRadius) {
    return { hold, event: null, unseen: distance === null || reach === null };
  }
  const time = reach === null ? earliestRelease : earliestLoss(readings, reach, held, earliestRelease, limits);
  return { hold, event: { time, latest: release, kind: "misplacement", limit: "goalRadius" }, unseen: false };
}

/** Readings after the episode's `end` may confirm an event, but nothing that begins outside the episode counts. */
export function applyRules(readings: Readings, end: number, limits: RuleLimits): Findings {
  const verdicts: Verdict[] = [];
  let nextHold = Number.POSITIVE_INFINITY;
  for (const grasp of findGrasps(readings, limits).reverse()) {
    if (grasp.start <= end) verdicts.push(judgeGrasp(readings, grasp, nextHold, limits));
    nextHold = grasp.steady?.[0] ?? nextHold;
  }
  const findings: Findings = { holds: [], events: [], decisive: null, unseen: false, maybeLate: false };
  for (const { hold, event, unseen } of verdicts.reverse()) {
    if (hold && hold.from <= end) {
      findings.holds.push({ ...hold, to: Math.min(hold.to, end) });
      findings.decisive = null;
      findings.unseen = unseen;
      findings.maybeLate =
        event !== null && event.time === event.latest && hiddenBefore(readings, hold.from, event.time, limits);
    }
    if (!event || event.time > end || event.latest < 0) continue;
    const inside = { ...event, time: Math.max(0, event.time), latest: Math.min(end, event.latest) };
    findings.events.push(inside);
    findings.decisive ??= inside;
  }
  return findings;
}
