import { expect, test } from "vitest";
import { measureAccuracy } from "./accuracy";
import { USUAL_SENSING } from "./sensing";

test("on fresh seeds, 95% of failures get the right kind within 0.2 s, and stalls and recoveries get no onset", () => {
  const tally = measureAccuracy(3_000_000, 400, USUAL_SENSING);
  expect(Math.min(tally.onsets, tally.stalls, tally.recoveries)).toBeGreaterThan(40);
  expect(tally.right / tally.onsets).toBeGreaterThanOrEqual(0.95);
  expect(tally).toMatchObject({ markedStalls: 0, markedRecoveries: 0 });
});
