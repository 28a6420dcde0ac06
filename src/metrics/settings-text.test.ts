import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../formats/refusal";
import { DEFAULT_SETTINGS, manualThreshold, withThreshold } from "./settings";
import { settingsSchema } from "./settings-schema";
import { SETTING_KEYS, settingsFromText, settingsToText } from "./settings-text";
import { SEEDED, settingsWith } from "./testing/runs";

test("settings survive their text form, JSON and the schema exactly", () => {
  const names = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom("__proto__", "a=b", "constructor"));
  const value = fc.double({ noNaN: true }).map((x) => x + 0);
  const property = fc.property(names, value, fc.double({ min: 1e-9, max: 0.999, noNaN: true }), (name, x, share) => {
    const base = settingsWith({
      window: `fraction:${share}`,
      alpha: share,
      holdOut: { share, seed: 7 },
      tasks: [name],
      onsets: { ...DEFAULT_SETTINGS.onsets, hold: share },
      onsetEdits: [{ task: name, episode: "1", stream: name, split: "test", review: "edited", onset: share }],
    });
    const settings = withThreshold(base, name, x);
    expect(settingsFromText(settingsToText(settings), DEFAULT_SETTINGS)).toEqual(settings);
    expect(manualThreshold(settingsSchema.parse(JSON.parse(JSON.stringify(settings))), name)).toBe(x);
    expect(manualThreshold(withThreshold(settings, name, null), name)).toBeNull();
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["alpha", "5%"],
  ["alpha", "1"],
  ["alpha", ""],
  ["window", "fraction:25"],
  ["window", "time:"],
  ["window", "time:-1"],
  ["rule", "Band"],
  ["threshold", "stac"],
  ["threshold", "stac=0x10"],
  ["hold-out", "0.5:x"],
  ["onset-limit", "toString=1"],
  ["onset-edit", "[1]"],
  ["constructor", "1"],
])("%s cannot be %j", (key, text) => {
  expect(() => settingsFromText([[key, text]], DEFAULT_SETTINGS)).toThrow(Refusal);
});

test("any text gives valid settings or a refusal", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0159.:=-e", "time:", "fraction:", "hold", "inf"), maxLength: 5 });
  const property = fc.property(fc.constantFrom(...SETTING_KEYS), text, (key, value) => {
    try {
      settingsSchema.parse(settingsFromText([[key, value]], DEFAULT_SETTINGS));
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
