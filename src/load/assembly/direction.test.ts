import { expect, test } from "vitest";
import { soundsHopeful } from "../mapping/monitors";
import { answered, logOf, plainRollouts } from "../testing/answers";

test("a name alone says whether a high score is a good sign", () => {
  const hopeful = ["confidence", "confidence_score", "successProb", "p_success", "log_likelihood", "cos_similarity"];
  const others = ["score", "uncertainty", "logpZO", "neg_log_likelihood", "confidence_drop", "failure_confidence"];
  expect([...hopeful, ...others].filter(soundsHopeful)).toEqual(hopeful);
});

test("the doubt is raised until run.json lists the monitors, and its offer turns only those that it names", async () => {
  const log = logOf(plainRollouts(), ({ score }) => ({ confidence: 10 - score }));
  const doubtIn = ({ notices }) => notices.find(({ code }) => code === "direction");
  const { run: turned } = await answered(log, doubtIn((await answered(log)).run).offer.manifest);
  expect(turned.reading.monitors.map(({ name, direction }) => [name, direction ?? "higher"])).toEqual([
    ["score", "higher"],
    ["confidence", "lower"],
  ]);
  expect(doubtIn(turned)).toBeUndefined();
  expect(doubtIn((await answered(log, { monitors: [{ name: "confidence" }] })).run)).toBeUndefined();
});
