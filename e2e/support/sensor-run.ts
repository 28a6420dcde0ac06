import { PLACED } from "../../src/onsets/testing/make-log";
import { textFiles } from "./page";

/**
 * A run with raw sensors and no onset column, small enough to work out by hand. Both failures alarm at 2. In
 * "dropped-off" the gripper opens at 5, 10 cm from the goal, so its lead is 3; "stalled" never grasps.
 */
const EPISODES = {
  "dropped-off": { ...PLACED, failed: true, goal: () => [0.4, 0.1, 0] },
  placed: { ...PLACED, failed: false },
  stalled: { ...PLACED, failed: true, command: () => 0, width: () => 0.08 },
};

function table(header, rate, rowsAt) {
  const times = Array.from({ length: 7 * rate + 1 }, (_, i) => i / rate);
  const rows = Object.entries(EPISODES).flatMap(([id, script]) =>
    times.flatMap((time) => rowsAt(script, time).map((cells) => [id, time, ...cells].join())),
  );
  return [`episode,time,${header}`, ...rows, ""].join("\n");
}

export const SENSOR_TEXTS = {
  "run.json": JSON.stringify({
    format: 1,
    timeUnit: "seconds",
    sensors: ["joints.csv", { file: "tags.csv", tags: { object: 3, goal: 7 } }],
  }),
  "steps.csv": table("failed,risk,risk_threshold", 1, ({ failed }, time) => [
    [failed, Number(failed && time >= 2), 0.5],
  ]),
  "joints.csv": table("hand_x,hand_y,hand_z,gripper_width,gripper_command", 50, ({ hand, width, command }, time) => [
    [...hand(time), width(time), command(time)],
  ]),
  "tags.csv": table("tag,x,y,z", 20, ({ object, goal }, time) => [
    [3, ...object(time)],
    [7, ...goal(time)],
  ]),
};

export const sensorRun = (more = {}) => textFiles({ ...SENSOR_TEXTS, ...more });
