/**
 * One quantity over time, for every episode: episode e owns the samples from start[e] up to, but not including,
 * stop[e], in strictly rising time. Ranges lie in any order and may leave gaps, so a log is seldom copied.
 * A missing value is NaN.
 */
export interface Series {
  start: Int32Array;
  stop: Int32Array;
  time: Float64Array;
  value: Float64Array;
}
