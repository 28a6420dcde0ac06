import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "./limits";
import { onsetsOutput } from "./output";
import { resolveOnsets } from "./resolve";
import { inputsOf, PLACED, through } from "./testing/make-log";

const misplaced = { goal: () => [0.4, 0.1, 0] };
const key = (episode) => ({ task: "all", episode, stream: "all", split: "test" });
const edit = (episode, onset, review = "edited") => ({ ...key(episode), review, onset });
const inMillimetres = (read) => (time) => read(time).map((value) => 1000 * value);

describe("origins", () => {
  test("a stated onset wins over the sensors, and a success has none", () => {
    const onsets = resolveOnsets(
      inputsOf([{ ...misplaced, onset: 2 }, misplaced, { ...misplaced, failed: false, onset: 1 }]),
    );
    expect([...onsets.time]).toEqual([2, 5, Number.NaN]);
    expect(onsets).toMatchObject({
      kind: [null, "misplacement", null],
      origin: ["stated", "sensors", null],
      notices: [],
    });
  });

  test("the latest edit moves, clears or sets an onset, and accepting changes nothing", () => {
    const edits = [
      edit("0", 9),
      edit("0", 1.5),
      edit("1", null),
      edit("2", 3),
      edit("3", 4, "accepted"),
      edit("4", 4.5),
    ];
    const onsets = resolveOnsets(inputsOf([{ onset: 2 }, misplaced, {}, misplaced, misplaced], { edits }));
    expect([...onsets.time]).toEqual([1.5, Number.NaN, 3, 5, 4.5]);
    expect(onsets.origin).toEqual(["edited", "edited", "edited", "sensors", "edited"]);
    expect(onsets.kind).toEqual([null, null, null, "misplacement", "misplacement"]);
    expect(onsets.edited).toBe(4);
  });

  test("an edit of a success or of no episode is counted and unused", () => {
    const onsets = resolveOnsets(inputsOf({ failed: false }, { edits: [edit("0", 1), edit("7", 1)] }));
    expect(onsets).toMatchObject({ edited: 0, notices: [{ message: expect.stringContaining("not used: 2") }] });
  });

  test("a changed limit is never answered from the cache", () => {
    const inputs = inputsOf(misplaced);
    const withRadius = (goalRadius) => resolveOnsets({ ...inputs, limits: { ...DEFAULT_LIMITS, goalRadius } }).time[0];
    expect([0.04, 0.2, 0.04].map(withRadius)).toEqual([5, Number.NaN, 5]);
  });
});

describe("a command that is logged only when it changes", () => {
  const onChange = (turns) => (time) => turns[time] ?? null;
  const missed = { width: through([1, 0.08], [1.8, 0], [5, 0], [5.8, 0.08]) };

  test.each([
    ["a misplacement", { ...misplaced, command: onChange({ 1: 1, 5: 0 }) }, 5],
    [
      "with a repeated close",
      { ...misplaced, command: onChange({ 1: 1, 1.02: 1, 1.04: 1, 1.06: 0, 1.08: 1, 5: 0 }) },
      5,
    ],
    ["a close and nothing else", { ...missed, command: onChange({ 1: 1 }) }, 1.76],
    ["a close in the first row", { ...missed, command: onChange({ 0: 1, 5: 0 }) }, 1.76],
    [
      "the first of two misses",
      {
        width: through([1, 0.08], [1.8, 0], [2.6, 0.08], [4, 0.08], [4.8, 0]),
        command: onChange({ 1: 1, 1.8: 0, 4: 1 }),
      },
      1.76,
    ],
  ])("needs no first open: %s", (_, change, onset) => {
    for (const blanks of [true, false]) {
      const { time, notices } = resolveOnsets(inputsOf(change, { blanks }));
      expect([time[0], notices]).toEqual([onset, []]);
    }
  });

  test("is absent in a stall", () => {
    const { notices } = resolveOnsets(inputsOf([misplaced, { width: () => 0.08, command: () => null }]));
    expect(notices).toMatchObject([{ code: "sensor-no-event" }]);
  });
});

test("an edit outside its episode is not used", () => {
  const edits = [edit("0", 7.5), edit("1", 7), edit("2", -1)];
  const onsets = resolveOnsets(inputsOf([misplaced, misplaced, { onset: 2 }], { edits }));
  expect([[...onsets.time], onsets.edited]).toEqual([[5, 7, 2], 1]);
  expect(onsets.notices).toMatchObject([{ message: expect.stringMatching(/not used: 2.*"0".* at 7.5.*0 to 7\./) }]);
});

describe("a failure with no onset is counted with its cause", () => {
  test.each([
    ["sensor-no-event", {}, /stall/],
    ["sensor-no-grasp", { command: () => 1 }, /never turns from open/],
    ["sensor-no-readings", { command: () => null }, /no gripper readings/],
    ["sensor-no-readings", { ...misplaced, width: () => null }, /no gripper readings/],
    ["sensor-no-overlap", { ...misplaced, shift: 1.7e9 }, /do not overlap.*1700000000 to 1700000007.*0 to 7/],
    ["sensor-width-unit", { ...misplaced, width: (time) => 1000 * PLACED.width(time) }, /millimetres/],
    ["sensor-position-unit", { object: inMillimetres(PLACED.object) }, /millimetres/],
    ["sensor-tags-unseen", { ...misplaced, object: () => null }, /tags did not show/],
  ])("%s", (code, change, cause) => {
    const { time, notices } = resolveOnsets(inputsOf([misplaced, change]));
    expect([...time]).toEqual([5, Number.NaN]);
    expect(notices).toMatchObject([{ code, message: expect.stringMatching(cause) }]);
    expect(notices[0].message).toMatch(/1 of the 2 failures.*episode "1"/);
  });
});

describe("messages about the whole log", () => {
  test("a frame whose origin is far away is not taken for millimetres", () => {
    const far = (read) => (time) => read(time).map((value, axis) => (axis < 2 ? value + 500 : value));
    const inputs = inputsOf({ object: far(PLACED.object), hand: far(PLACED.hand), goal: far(misplaced.goal) });
    expect(resolveOnsets(inputs)).toMatchObject({ kind: ["misplacement"], notices: [] });
  });

  test("sensors in seconds beside scores in steps are out of step", () => {
    const { notices } = resolveOnsets(inputsOf({ ...misplaced, end: 140, until: 7 }));
    expect(notices).toMatchObject([{ code: "sensor-out-of-step", level: "warning" }]);
  });

  test("missing columns are named with what they cost", () => {
    const noGoal = resolveOnsets(inputsOf(misplaced, { without: ["goal_y"] }));
    expect(noGoal.notices[0].message).toMatch(/"sensors.csv".*goal_y, so no misplacement/);
    const noCommand = resolveOnsets(inputsOf(misplaced, { without: ["gripper_command"] }));
    expect(noCommand.notices).toMatchObject([{ message: expect.stringMatching(/gripper_command, so no onset/) }]);
  });

  test("hold must be stated where time is not in seconds", () => {
    const unstated = resolveOnsets(inputsOf(misplaced, { timeUnit: "steps" }));
    expect(unstated).toMatchObject({ origin: [null], notices: [{ code: "sensor-hold-unstated" }] });
    const limits = { ...DEFAULT_LIMITS, hold: 0.2 };
    expect(resolveOnsets(inputsOf(misplaced, { timeUnit: "steps", limits })).time[0]).toBe(5);
    for (const timeUnit of ["s", "sec", "Seconds"])
      expect(resolveOnsets(inputsOf(misplaced, { timeUnit })).time[0]).toBe(5);
  });
});

describe("the command's output", () => {
  const inputs = inputsOf([{ onset: 2 }, misplaced, {}, { failed: false }], { timeUnit: "s" });

  test("as JSON has a record for every failure", () => {
    expect(JSON.parse(onsetsOutput(inputs, true).text)).toEqual([
      { ...key("0"), onset: 2, kind: null },
      { ...key("1"), onset: 5, kind: "misplacement" },
      { ...key("2"), onset: null, kind: null },
    ]);
  });

  test("as text shows origins and counts", () => {
    const { text, warnings } = onsetsOutput(inputs, false);
    expect(text.split("\n")).toEqual([
      "task  episode  stream  split  onset (s)  kind          origin",
      "all   0        all     test   2          -             stated",
      "all   1        all     test   5          misplacement  sensors",
      "all   2        all     test   none       -             -",
      "",
      "Failures with an onset: 2 of 3.",
      "",
    ]);
    expect(warnings).toEqual([expect.stringContaining("stall")]);
  });

  test("is a refusal when no failure's sensors can be used", () => {
    expect(() => onsetsOutput(inputsOf({ shift: 100 }), true)).toThrow(/do not overlap/);
    expect(() => onsetsOutput(inputsOf({}, { timeUnit: "steps" }), true)).toThrow(/"hold"/);
  });
});
