/** What the onset rules decide by. Lengths are in metres. */
export interface OnsetLimits {
  /** Fingers closer than this have nothing between them. */
  emptyWidth: number;
  /** How far the fingers may move and still count as steady. */
  steadyWidth: number;
  /** How far a held object's distance from the hand may change. */
  slipDistance: number;
  /** How far from the goal a released object may rest, horizontally. */
  goalRadius: number;
  /** How long a condition must last, in the run's time unit. Null leaves it unstated; see `holdOf`. */
  hold: number | null;
}

export const DEFAULT_LIMITS: OnsetLimits = {
  emptyWidth: 0.005,
  steadyWidth: 0.002,
  slipDistance: 0.02,
  goalRadius: 0.04,
  hold: null,
};

const DEFAULT_HOLD_SECONDS = 0.2;

/** The hold in force. Its default is in seconds, so a run in another unit has none until it states one. */
export function holdOf(limits: OnsetLimits, timeUnit: string | undefined): number | null {
  const inSeconds = timeUnit === undefined || /^(s|secs?|seconds?)$/i.test(timeUnit.trim());
  return limits.hold ?? (inSeconds ? DEFAULT_HOLD_SECONDS : null);
}

/** The limits with a hold in force. */
export type RuleLimits = OnsetLimits & { hold: number };

export function ruleLimits(limits: OnsetLimits, timeUnit: string | undefined): RuleLimits | null {
  const hold = holdOf(limits, timeUnit);
  return hold === null ? null : { ...limits, hold };
}
