import { AXES } from "../../run/sensor-log";
import { makeRun } from "../../run/testing/make-run";
import { DEFAULT_LIMITS } from "../limits";

/** Straight lines through [time, value] corners. */
export const through =
  (...corners) =>
  (time) => {
    const next = corners.findIndex(([at]) => at > time);
    if (next <= 0) return corners.at(next)[1];
    const [[t0, v0], [t1, v1]] = [corners[next - 1], corners[next]];
    return v0 + ((v1 - v0) * (time - t0)) / (t1 - t0);
  };

export const during = (time, from, to) => time >= from && time < to;

/**
 * A clean pick and place, in seconds: close at 1, on a 4 cm object from 1.4, carry from 2 to 4, open at 5 on the goal.
 * A quantity is a function of time that gives null while unseen.
 */
const carry = through([2, 0], [4, 0.4]);
export const PLACED = {
  end: 7,
  command: (time) => Number(during(time, 1, 5)),
  width: through([1, 0.08], [1.4, 0.04], [5, 0.04], [5.4, 0.08]),
  hand: (time) => [carry(time), 0, 0.1],
  object: (time) => [carry(time), 0, 0.05],
  goal: () => [0.4, 0, 0],
};

function channel(scripts, read, rate, blanks) {
  const rows = scripts.map((script) => {
    const times = Array.from({ length: Math.round((script.until ?? script.end) * rate) + 1 }, (_, i) => i / rate);
    const all = times.map((time) => [time + (script.shift ?? 0), read(script, time) ?? Number.NaN]);
    return blanks ? all : all.filter(([, value]) => !Number.isNaN(value));
  });
  const stop = Int32Array.from(rows, (_, e) => rows.slice(0, e + 1).flat().length);
  const [time, value] = [0, 1].map((c) => Float64Array.from(rows.flat(), (row) => row[c]));
  return { start: stop.map((end, e) => end - rows[e].length), stop, time, value };
}

/** The inputs of resolveOnsets for up to ten scripted episodes, which fail unless they say otherwise. */
export function inputsOf(changes, { rate = 50, tagRate = rate, blanks = true, without = [], ...rest } = {}) {
  const scripts = [changes].flat().map((change) => ({ ...PLACED, ...change }));
  const channels = {
    gripper_width: channel(scripts, (script, time) => script.width(time), rate, blanks),
    gripper_command: channel(scripts, (script, time) => script.command(time), rate, blanks),
  };
  for (const body of ["object", "goal", "hand"]) {
    for (const [a, axis] of AXES.entries()) {
      const read = (script, time) => script[body](time)?.[a];
      channels[`${body}_${axis}`] = channel(scripts, read, body === "hand" ? rate : tagRate, blanks);
    }
  }
  for (const name of without) delete channels[name];
  const { episodes } = makeRun(scripts.map(({ end, onset, failed = true }) => ({ end, onset, failed })));
  const sensors = { files: ["sensors.csv"], channels };
  return { episodes, sensors, timeUnit: undefined, limits: DEFAULT_LIMITS, edits: [], ...rest };
}
