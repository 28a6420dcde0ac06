import * as z from "zod";
import { firstPassing, unique } from "../basics/arrays";
import { DEFAULT_SETTINGS, RULES, SCOPES, WEIGHTINGS } from "../metrics/settings";
import { expectedSchema } from "../protocol/schema";
import { validate } from "../run/json-file";
import { MOST_PLANNED, USUAL_POWER } from "./assumptions";
import { type CalibrationPlan, planCalibration } from "./calibration";
import { anchorAt, type Design, powerCurve } from "./power";

/** No more episodes a task are looked at. It is one of the sizes that are simulated. */
const MOST_EPISODES = 8192;

const count = z.int().min(1).max(MOST_PLANNED);
const share = z.number().gt(0).lt(1);

const requestSchema = z.strictObject({
  tasks: count,
  expected: expectedSchema,
  /** The plan to judge. Without it, the fewest that give `wantedPower`. */
  episodesPerTask: count.optional(),
  wantedPower: share.default(USUAL_POWER),
  /** Of the test, two-sided. */
  level: share.default(0.05),
  /** Over all tasks. */
  calibrationSuccesses: count.optional(),
  weighting: z.enum(WEIGHTINGS).default(DEFAULT_SETTINGS.weighting),
  alpha: share.default(DEFAULT_SETTINGS.alpha),
  rule: z.enum(RULES).default(DEFAULT_SETTINGS.rule),
  scope: z.enum(SCOPES).default(DEFAULT_SETTINGS.scope),
});

export type PlanRequest = z.input<typeof requestSchema>;

export interface SuitePlan extends Design {
  origin: "simulated";
  /** As asked for, or else `needed`. */
  episodesPerTask: number | null;
  /** The chance that the primary test says "better" with so many. */
  power: number | null;
  wantedPower: number;
  /** The fewest episodes a task that give `wantedPower`; null if `MOST_EPISODES` do not. */
  needed: number | null;
  curve: { episodesPerTask: number; power: number }[];
  calibration: CalibrationPlan;
}

/** The curve goes on to this power, or to twice the episodes that are needed. */
const AMPLE_POWER = 0.97;

/** A rough power that is further than this under the wanted one is not worked out exactly. */
const ROUGH_MARGIN = 0.06;

/** How many episodes a suite needs to show what is expected of a monitor's ranking, and its threshold to be set. */
export function planSuite(given: PlanRequest): SuitePlan {
  const request = validate("The plan", given, requestSchema, 1);
  const { tasks, expected, level, wantedPower, calibrationSuccesses, weighting, alpha, rule, scope } = request;
  const design = { tasks, expected, level, weighting };
  const curve = powerCurve(design);
  const powerAt = (episodes: number): number => Number(curve(episodes).toFixed(3));
  const roughly = (episodes: number): number => Number(curve(episodes, "rough").toFixed(2));

  const anchors = [anchorAt(0)];
  const extendWhile = (goesOn: (last: number) => boolean): number => {
    while (anchors[anchors.length - 1] < MOST_EPISODES && goesOn(anchors[anchors.length - 1]))
      anchors.push(anchorAt(anchors.length));
    return anchors[anchors.length - 1];
  };
  const isEnough = (episodes: number): boolean => powerAt(episodes) >= wantedPower;
  const mayBeEnough = (episodes: number): boolean =>
    roughly(episodes) > wantedPower - ROUGH_MARGIN && isEnough(episodes);
  const reach = extendWhile((last) => !mayBeEnough(last));
  const needed = mayBeEnough(reach) ? firstPassing(anchors.at(-2) ?? reach, reach, isEnough) : null;
  const episodesPerTask = request.episodesPerTask ?? needed;
  extendWhile((last) => roughly(last) < AMPLE_POWER && last < Math.max(2 * (needed ?? 0), episodesPerTask ?? 0));

  const shown = unique([...anchors, needed ?? reach, episodesPerTask ?? reach]).sort((a, b) => a - b);
  // The answers lie between two exact anchors, and rough ones there could put the curve out of order.
  const isNearAnswer = (episodes: number): boolean =>
    [needed, episodesPerTask].some((answer) => answer !== null && episodes > answer / 1.5 && episodes < answer * 1.5);
  const forOne = calibrationSuccesses && Math.floor(calibrationSuccesses / (scope === "task" ? tasks : 1));
  return {
    origin: "simulated",
    ...design,
    episodesPerTask,
    power: episodesPerTask === null ? null : powerAt(episodesPerTask),
    wantedPower,
    needed,
    curve: shown.map((episodes) => ({
      episodesPerTask: episodes,
      power: (isNearAnswer(episodes) ? powerAt : roughly)(episodes),
    })),
    calibration: planCalibration({ alpha, rule, scope }, expected.failureRate, forOne),
  };
}
