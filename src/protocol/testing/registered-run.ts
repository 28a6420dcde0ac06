import { makeRun } from "../../run/testing/make-run";
import { lockProtocol } from "../lock";
import { startRun } from "../start";

export const LOCKED_AT = new Date("2026-11-02T09:00:00Z");
export const OPENED_AT = new Date("2026-11-03T09:00:00Z");

/**
 * Tasks a and b, each with ten successes that end at 2 and five failures that end at 4 with an onset at 3.
 * Success i peaks at i + 1 in a and at i + 11 in b. Failures score 100 at time 1, except b's last, which stays at 0.
 */
export const EPISODES = ["a", "b"].flatMap((task, t) => [
  ...Array.from({ length: 10 }, (_, i) => ({
    task,
    id: `s${i}`,
    stream: "seed 0",
    failed: false,
    scores: { probe: [0, 10 * t + i + 1, 0], flat: [1, 1, 1] },
  })),
  ...Array.from({ length: 5 }, (_, i) => ({
    task,
    id: `f${i}`,
    stream: "seed 0",
    failed: true,
    onset: 3,
    scores: { probe: [0, t === 1 && i === 4 ? 0 : 100, 0, 0, 0], flat: [1, 1, 1, 1, 1] },
  })),
]);

const DRAFT = {
  format: 1,
  monitors: [{ name: "probe" }],
  columns: { task: "task" },
  tasks: ["a", "b"],
  streams: ["seed 0"],
  episodesPerTask: 15,
  primary: { monitor: "probe" },
};

/** A registered run, until one of the arguments spoils it. `saved` changes run.json, and `edit` is an unsaved mapping. */
export function registeredRun({ draft = {}, file = {}, saved = {}, edit = {}, episodes = EPISODES, ...rest } = {}) {
  const protocol = lockProtocol({ ...DRAFT, ...draft }, null, LOCKED_AT);
  const { columns, monitors } = protocol;
  const savedManifest = { ...startRun({ format: 1, columns, monitors }, protocol, OPENED_AT), ...saved };
  return makeRun(
    episodes,
    { ...savedManifest, ...edit },
    { savedManifest, protocol: { ...protocol, ...file }, ...rest },
  );
}
