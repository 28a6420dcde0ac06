import type { MonitorDefinition } from "./manifest";
import type { Monitor } from "./run";
import type { Series } from "./series";

/** Each window is summed afresh: a running total would carry rounding, and an infinity, past the window. */
function movingSum(values: Float64Array, from: number, to: number, width: number, sums: Float64Array): void {
  for (let i = from; i < to; i++) {
    if (Number.isNaN(values[i])) continue;
    let sum = 0;
    for (let j = Math.max(from, i - width + 1); j <= i; j++) if (!Number.isNaN(values[j])) sum += values[j];
    sums[i] = sum;
  }
}

function runningSum(values: Float64Array, from: number, to: number, sums: Float64Array): void {
  let sum = 0;
  for (let i = from; i < to; i++) {
    if (Number.isNaN(values[i])) continue;
    sum += values[i];
    sums[i] = sum;
  }
}

function accumulate({ start, stop, value }: Series, width: number): Float64Array {
  const sums = new Float64Array(value.length).fill(Number.NaN);
  for (let e = 0; e < start.length; e++) {
    if (width >= stop[e] - start[e]) runningSum(value, start[e], stop[e], sums);
    else movingSum(value, start[e], stop[e], width, sums);
  }
  return sums;
}

function negate(values: Float64Array): Float64Array {
  const negated = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) negated[i] = 0 - values[i];
  return negated;
}

/** Whether every score is 0 or 1, and with `both`, whether each occurs. */
export function isFlag({ start, stop, value }: Series, both = true): boolean {
  let seen = 0;
  for (let e = 0; e < start.length; e++) {
    for (let i = start[e]; i < stop[e]; i++) {
      if (value[i] === 0 || value[i] === 1) seen |= 1 << value[i];
      else if (!Number.isNaN(value[i])) return false;
    }
  }
  return !both || seen === 0b11;
}

/** Direction first, then the transform. A logged threshold is negated with its scores and never accumulated. */
export function makeMonitor(declared: MonitorDefinition, logged: Series, own: Float64Array | null): Monitor {
  const { name, column = name, direction = "higher", transform } = declared;
  // A monitor that logs only its alarms has chosen its threshold already.
  const logsAlarms = !own && !transform && (declared.alarmTime !== undefined || isFlag(logged));
  const threshold = logsAlarms ? new Float64Array(logged.value.length).fill(0.5) : own;
  const orient = (values: Float64Array): Float64Array => (direction === "lower" ? negate(values) : values);
  const oriented = { ...logged, value: orient(logged.value) };
  const width = transform === "cumsum" ? Number.POSITIVE_INFINITY : transform?.sum;
  return {
    name,
    definition: { ...declared, column, direction, threshold: declared.threshold ?? null },
    score: width === undefined ? oriented : { ...oriented, value: accumulate(oriented, width) },
    logged: logged.value,
    threshold: threshold && orient(threshold),
  };
}
