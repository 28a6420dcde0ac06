import { expect, test } from "vitest";
import { renamer, shownNames } from "./names";

const found = (kind, names, fromPath = false) => names.map((name) => ({ kind, name, fromPath }));
const shown = (names, renaming = []) => shownNames(names, renaming).map(({ shownAs }) => shownAs);

test.each([
  ["runs/ada/seed0", true],
  ["ckpt=/home/ada/x", true],
  ["0 / data\\ada.bddl", true],
  ["ada/", true],
  ["ada_pick.csv", true],
  ["as in ada.safetensors, but slow", true],
  ["ada@lab.example", true],
  ["lovelace.github.io", true],
  ["arm at 10.0.0.7", true],
  [`${"1".repeat(38)}x`, false],
  ["0 / async / 4", false],
  ["fill 1/2 cup", false],
  ["info.score", false],
  ["π₀.5", false],
])("the name %s is withheld: %s", (name, isWithheld) => {
  expect(shown(found("task", [name]))).toEqual([isWithheld ? "task 1" : name]);
});

test("of the names from paths only numbers stay, and a stand-in is no name that is there already", () => {
  expect(shown([...found("task", ["ada", "7", "1e-4"], true), ...found("task", ["Task_1"])])).toEqual([
    "1e-4",
    "7",
    "Task_1",
    "task 2",
  ]);
});

test("candidates keep their order, which breaks ties", () => {
  expect(shown(found("candidate", ["last", "200", "1000"], true))).toEqual(["1", "2", "3"]);
});

test("a threshold's column follows its monitor, and is a name of its own where it has none", () => {
  const names = [...found("monitor", ["a", "ada_threshold"]), ...found("column", ["a_threshold"])];
  const renaming = [
    { kind: "monitor", name: "a", to: "b" },
    { kind: "monitor", name: "ada_threshold", to: "c" },
  ];
  const rename = renamer(shownNames(names, renaming));
  expect(shown(names)).toEqual(["a", "ada_threshold"]);
  expect(["a_threshold", "ada_threshold"].map((name) => rename("column", name))).toEqual(["b_threshold", "c"]);
});

test("free text is withheld until it is kept or reworded", () => {
  const names = [...found("description", ["Ada lifts"]), ...found("reason", ["Ada tripped"])];
  expect(shown(names)).toEqual(["", "reason 1"]);
  expect(shown(names, [{ kind: "reason", name: "Ada tripped", to: " a bad reset " }])).toEqual(["", "a bad reset"]);
});

test("a text that is not listed gets a stand-in, the same each time", () => {
  const rename = renamer(shownNames(found("task", ["0"]), [{ kind: "task", name: "0", to: "1" }]));
  expect(["0", "1", "2", "ada", "ada", "all"].map((name) => rename("task", name))).toEqual([
    ...["1", "task 1", "2"],
    ...["task 2", "task 2", "all"],
  ]);
});

test.each([
  ["task", "B", /Another task/],
  ["task", "", /blank/],
  ["task", "NaN", /blank/],
  ["task", "1.0", /read back/],
  ["task", "tensor(1)", /read back/],
  ["task", "x\ny", /cannot be shown/],
  ["monitor", "Timer", /meaning of its own/],
  ["monitor", "b_threshold", /meaning of its own/],
  ["candidate", "c", /must sort after "c"/],
  ["unit", "s", /default hold/],
])("the %s a cannot be called %j", (kind, to, message) => {
  expect(() => renamer(shownNames(found(kind, ["a", "b"]), [{ kind, name: "a", to }]))).toThrow(message);
});
