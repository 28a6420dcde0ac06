import { describe, expect, test } from "vitest";
import { seeded } from "../../sample-runs/simulator/random";
import { DEFAULT_LIMITS } from "./limits";
import { resolveOnsets } from "./resolve";
import { during, inputsOf, PLACED, through } from "./testing/make-log";

function mark(change, options) {
  const { time, latest, kind } = resolveOnsets(inputsOf(change, options));
  return Number.isNaN(time[0]) ? null : { kind: kind[0], time: time[0], latest: latest[0] };
}
const at = (kind, time, latest = time) => ({ kind, time, latest });
const moved = (shift) => (time) => PLACED.object(time).map((value, axis) => value + (shift(time)?.[axis] ?? 0));
const hidden = (from, to, seen) => (time) => (during(time, from, to) ? null : seen(time));
const sagging = (from, to = 99) => moved((time) => (during(time, from, to) ? [0, 0, -0.03] : null));
const aside = (from, by) => moved((time) => (time >= from ? [0, by, 0] : null));
const placedAside = { goal: () => [0.4, 0.05, 0] };
const misses = { width: through([1, 0.08], [1.8, 0], [5, 0], [5.8, 0.08]), object: () => [0, 0.05, 0.05] };

const RATES = [
  [5, 5],
  [10, 10],
  [50, 10],
  [10, 50],
  [100, 30],
  [500, 5],
];
const LAYOUTS = RATES.flatMap(([rate, tagRate]) => [true, false].map((blanks) => ({ rate, tagRate, blanks })));

describe.each(LAYOUTS)("joints at $rate Hz, tags at $tagRate Hz, blank cells $blanks", (layout) => {
  test("a good placement and a stall mark nothing", () => {
    expect(mark({}, layout)).toBeNull();
    expect(mark({ command: () => 0, width: () => 0.08 }, layout)).toBeNull();
    expect(mark({ command: (time) => Number(time >= 1), width: through([1, 0.08], [1.4, 0.04]) }, layout)).toBeNull();
  });

  test("a missed grasp is at the first reading under 5 mm, which the fingers pass at 1.75", () => {
    const { kind, time } = mark(misses, layout);
    expect(kind).toBe("missed-grasp");
    expect(time).toBeGreaterThanOrEqual(1.75);
    expect(time).toBeLessThanOrEqual(1.75 + 1.001 / layout.rate);
  });

  test("a slide is at its first pose, though the fingers stay steady", () => {
    expect(mark({ object: sagging(3) }, layout)).toEqual(at("slip", 3));
  });

  test("a misplacement is at the command to open", () => {
    expect(mark(placedAside, layout)).toEqual(at("misplacement", 5));
  });

  test("a turning wrist marks nothing", () => {
    const turned = moved((time) => [0.03 * Math.cos(2 * Math.min(time, 5)), 0.03 * Math.sin(2 * Math.min(time, 5))]);
    expect(mark({ object: turned }, layout)).toBeNull();
  });

  test.each([1.4, 1.6, 3, 4.8, 5.6, 7])("one bad pose at %s marks nothing", (moment) => {
    const stray = (seen) => (time) => (Math.abs(time - moment) < 1e-6 ? [0.9, 0.9, 0.9] : seen(time));
    for (const body of ["object", "hand", "goal"]) expect(mark({ [body]: stray(PLACED[body]) }, layout)).toBeNull();
  });

  test("a slip while the tag is unseen is a range from its last sighting", () => {
    const found = mark({ object: hidden(3.001, 4, sagging(3.5)) }, layout);
    expect(found).toEqual(at("slip", 3, 4));
  });
});

describe("the fingers", () => {
  test("are not holding while they have yet to answer, or close slowly", () => {
    const width = through([1.65, 0.08], [4.85, 0]);
    expect(mark({ ...misses, width }, { rate: 10 })).toEqual(at("missed-grasp", 4.7));
  });

  test("are not holding when noise makes a slow closing look steady for a moment", () => {
    const random = seeded(1);
    const closing = through([1.3, 0.08], [5.3, 0]);
    const change = {
      ...misses,
      command: (time) => Number(time >= 1),
      width: (time) => random.normal(closing(time), 0.001),
    };
    const kinds = Array.from({ length: 20 }, () => mark(change, { rate: 25 }).kind);
    expect(new Set(kinds)).toEqual(new Set(["missed-grasp"]));
  });

  test("count as empty for a single reading", () => {
    const width = through([1, 0.08], [1.8, 0.004], [2.6, 0.08]);
    expect(mark({ ...misses, width, command: (time) => Number(during(time, 1, 1.8)) })).toEqual(
      at("missed-grasp", 1.8),
    );
  });

  test("count when they pass the limit after the command to open, being late", () => {
    const width = through([1.3, 0.08], [2.1, 0], [2.9, 0.08]);
    expect(mark({ ...misses, width, command: (time) => Number(during(time, 1, 1.8)) })).toEqual(
      at("missed-grasp", 2.06),
    );
  });

  test("hold only once steady for the whole hold", () => {
    const pausing = (pause) => ({ width: through([1, 0.08], [1.4, 0.04], [1.4 + pause, 0.04], [1.8 + pause, 0]) });
    expect(mark(pausing(0.1))).toEqual(at("missed-grasp", 1.86));
    expect(mark(pausing(0.3))).toEqual(at("slip", 2.06));
  });

  test("mark no grasp in a log that starts closed", () => {
    expect(mark({ command: () => 1, width: through([0, 0.08], [1, 0]) })).toBeNull();
  });

  test("hold a thin object through noise that dips under the limit", () => {
    const shaky = (time) => 0.0012 * (Math.sin(time * 7919) + Math.sin(time * time * 104729));
    const width = (time) => through([1, 0.08], [1.7, 0.007], [5, 0.007], [5.7, 0.08])(time) + shaky(time);
    expect(mark({ ...placedAside, width }, { rate: 100 })).toEqual(at("misplacement", 5));
  });
});

describe("a slip", () => {
  const dropped = through([1, 0.08], [1.4, 0.04], [3, 0.04], [3.4, 0]);

  test("is the first of its two signs", () => {
    expect(mark({ width: dropped, object: sagging(3.1) })).toEqual(at("slip", 3.1));
    expect(mark({ width: dropped, object: sagging(3.6) })).toEqual(at("slip", 3.36));
  });

  test("shows in the fingers when the tag is never seen", () => {
    expect(mark({ width: dropped, object: () => null })).toEqual(at("slip", 3.36));
  });

  test("has its range cut short by the fingers", () => {
    expect(mark({ width: dropped, object: hidden(2.81, 4, sagging(3)) })).toEqual(at("slip", 2.8, 3.36));
  });

  test("must last the hold", () => {
    expect(mark({ object: sagging(3, 3.19) })).toBeNull();
    expect(mark({ object: sagging(3, 3.21) })).toEqual(at("slip", 3));
  });

  test("or three samples up to the log's end", () => {
    expect(mark({ end: 3.04, object: sagging(3) })).toEqual(at("slip", 3));
    expect(mark({ end: 3.02, object: sagging(3) })).toBeNull();
  });

  test("is not made of a few bad poses around an unseen stretch", () => {
    expect(mark({ object: hidden(3.01, 3.5, sagging(3, 3.51)) })).toBeNull();
    expect(mark({ object: hidden(3.01, 3.5, sagging(2.98, 3.53)) })).toBeNull();
  });

  test("is not made of one bad pose and the release", () => {
    expect(mark({ object: sagging(4.98) })).toBeNull();
  });

  test("is found when the hand hid the tag during the grasp", () => {
    expect(mark({ object: hidden(0.5, 2.5, sagging(3)) })).toEqual(at("slip", 3));
  });
});

describe("a misplacement", () => {
  test("is measured horizontally, against goalRadius", () => {
    expect(mark({ goal: () => [0.4, 0.039, -0.5] })).toBeNull();
    expect(mark({ goal: () => [0.4, 0.041, 0] })).toEqual(at("misplacement", 5));
    expect(mark(placedAside, { limits: { ...DEFAULT_LIMITS, goalRadius: 0.06 } })).toBeNull();
  });

  test("goes by where the object rests, not where late fingers held it", () => {
    const late = { end: 9, width: through([1, 0.08], [1.4, 0.04], [6.4, 0.04], [6.8, 0.08]) };
    expect(mark({ ...late, object: aside(6.6, 0.1) })).toEqual(at("misplacement", 5));
    expect(mark({ ...late, ...placedAside, object: aside(6.6, 0.05) })).toBeNull();
  });

  test("is not a knock long after a good placement", () => {
    expect(mark({ end: 12, object: aside(9, 0.1) })).toBeNull();
  });

  test("needs the object to come to rest", () => {
    expect(mark({ object: moved((time) => [0, Math.max(0, time - 5.1), 0]) })).toBeNull();
  });

  test("uses the goal's last sighting once it is covered", () => {
    expect(mark({ goal: hidden(0.5, 99, placedAside.goal) })).toEqual(at("misplacement", 5));
  });

  test("counts on three samples up to the log's end", () => {
    expect(mark({ ...placedAside, end: 5.04 })).toEqual(at("misplacement", 5));
    expect(mark({ ...placedAside, end: 5.02 })).toBeNull();
  });
});

describe("the onset", () => {
  const command = (time) => Number(during(time, 1, 2) || time >= 3);
  const twice = (second) => ({ command, width: through([1, 0.08], [1.8, 0], [2, 0], [2.8, 0.08], [3, 0.08], second) });

  test("is the first of several events", () => {
    expect(mark(twice([3.8, 0]))).toEqual(at("missed-grasp", 1.76));
  });

  test("is never an event with a hold after it", () => {
    expect(mark(twice([3.4, 0.04]))).toBeNull();
    expect(mark({ ...twice([3.4, 0.04]), object: sagging(6) })).toEqual(at("slip", 6));
  });

  test("lies inside the episode, though later readings may confirm it", () => {
    expect(mark({ end: 2.9, until: 7, object: sagging(3) })).toBeNull();
    expect(mark({ end: 3, until: 7, object: sagging(3) })).toEqual(at("slip", 3));
    expect(mark({ ...twice([3.4, 0.04]), end: 2.5, until: 7 })).toEqual(at("missed-grasp", 1.76));
  });
});
