import { describe, expect, test } from "vitest";
import { resolveOnsets } from "./resolve";
import { during, inputsOf, PLACED, through } from "./testing/make-log";

function mark(change, options) {
  const { time, latest, kind, notices } = resolveOnsets(inputsOf(change, options));
  const warned = notices.some(({ code }) => code === "sensor-onset-maybe-late");
  return Number.isNaN(time[0]) ? null : [kind[0], time[0], latest[0], warned];
}
const hidden = (from, to, seen) => (time) => (time > from && time < to ? null : seen(time));
const dropped = (time) => (time < 3.05 ? PLACED.object(time) : [0.21, 0, -0.05]);
const aside = { goal: () => [0.4, 0.05, 0] };

describe("with the tag unseen", () => {
  // They are within 2 mm of the object's width until 3.045, and under 5 mm from 3.7875.
  const width = through([1, 0.08], [1.4, 0.04], [3, 0.04], [3.9, 0]);

  test("slow fingers give a range from when they left the object, or from a later sighting", () => {
    expect(mark({ width, object: hidden(2.5, 99, dropped) })).toEqual(["slip", 3.04, 3.8, false]);
    expect(mark({ width, object: hidden(3.3, 99, PLACED.object) })).toEqual(["slip", 3.3, 3.8, false]);
    expect(mark({ width })).toEqual(["slip", 3.8, 3.8, false]);
  });

  test("an object that turns up far from its release gives a range from its last sighting", () => {
    expect(mark({ object: hidden(2.5, 5.5, dropped) })).toEqual(["misplacement", 2.5, 5, false]);
  });

  test("an object that comes back at another distance than it was gripped at has slipped", () => {
    expect(mark({ object: hidden(1.2, 3.5, dropped) })).toEqual(["slip", expect.closeTo(1.6, 1), 3.5, false]);
    expect(mark({ object: hidden(1.2, 3.5, PLACED.object) })).toBeNull();
  });

  test.each([0.5, 1.3, 2])("from %s through an ordinary carry, the onset is the plain one, with a warning", (from) => {
    expect(mark({ width, object: hidden(from, 99, dropped) })).toEqual(["slip", 3.8, 3.8, true]);
    expect(mark({ ...aside, object: hidden(from, 5.5, PLACED.object) })).toEqual(["misplacement", 5, 5, true]);
  });

  test("an object that turns up where it was released was held until then", () => {
    expect(mark({ ...aside, object: hidden(2.5, 5.5, PLACED.object) })).toEqual(["misplacement", 5, 5, true]);
  });
});

describe("a gap in the joint log", () => {
  const gap = (from, to, script) => ({
    command: hidden(from, to, script.command),
    width: hidden(from, to, script.width),
  });

  test("makes the command to open a range, and the hand's retreat within it no slip", () => {
    const hand = (time) => (time < 5.5 ? PLACED.hand(time) : [0.4, 0, 0.3]);
    expect(mark({ ...aside, ...gap(4, 6.2, PLACED), hand })).toEqual(["misplacement", 4, 6.2, false]);
    expect(mark({ ...gap(4, 6.2, PLACED), hand })).toBeNull();
  });

  test("makes a missed grasp a range though it hides the command to close", () => {
    const missed = { ...PLACED, width: through([1, 0.08], [1.8, 0]) };
    expect(mark(gap(0.8, 3, missed))).toEqual(["missed-grasp", 0.8, 3, false]);
  });

  test("is not a command that is logged only when it changes", () => {
    const command = (time) => ([0, 1, 5].includes(time) ? PLACED.command(time) : null);
    expect(mark({ ...aside, command })).toEqual(["misplacement", 5, 5, false]);
  });
});

describe.each([10, 50])("a rest of little more than one hold, at %s Hz", (rate) => {
  const sideways = (shift) => ({ object: (time) => PLACED.object(time).with(1, shift(time)) });

  test("decides, whatever moves the object later", () => {
    expect(
      mark(
        sideways((time) => (during(time, 5, 5.45) ? 0.06 : 0)),
        { rate },
      ),
    ).toEqual(["misplacement", 5, 5, false]);
    expect(
      mark(
        sideways((time) => (time < 5.45 ? 0 : 0.1)),
        { rate },
      ),
    ).toBeNull();
  });

  test("is not a slow roll", () => {
    expect(mark({ end: 10, ...sideways(through([5, 0], [8, 0.09])) }, { rate })).toEqual(["misplacement", 5, 5, false]);
  });
});
