import { seeded } from "../../metrics/testing/runs";
import { registeredRun } from "../../protocol/testing/registered-run";
import { verifyRun } from "../verify";

const STEPS = 12;

/** Each is two monitors that are equally good, with what might still favour the first. */
export const RACES = {
  "Both calibrated on 20 successes": { skill: 0.4 },
  "The first has a far lower threshold": { skill: 0.4, thresholds: { probe: 1.2 } },
  "Both are noise, the first with a far lower threshold": { skill: 0, thresholds: { probe: 1.2 } },
};

/** How often a primary test of timing calls the first better, and worse. Three tasks have 30 test episodes, 10 of which fail. */
export function raceVerdicts({ skill, thresholds = {} }, runs) {
  const { normal } = seeded(5);
  const trace = (failed) => Array.from({ length: STEPS }, (_, t) => normal() + (failed ? (skill * t) / 2 : 0));
  const episode = (i, split, failed) => ({
    task: `${i % 3}`,
    split,
    failed,
    scores: { probe: trace(failed), rival: trace(failed) },
  });
  const draft = {
    thresholds,
    monitors: [{ name: "probe" }, { name: "rival" }],
    tasks: undefined,
    streams: undefined,
    episodesPerTask: 30,
    primary: { monitor: "probe", against: "rival", measure: "timing" },
  };
  const verdicts = Array.from({ length: runs }, () => {
    const episodes = Array.from({ length: 110 }, (_, i) => episode(i, i < 90 ? "test" : "calibration", i < 30));
    return verifyRun(registeredRun({ draft, episodes })).primary?.verdict;
  });
  return ["better", "worse"].map((verdict) => verdicts.filter((own) => own === verdict).length / runs);
}
