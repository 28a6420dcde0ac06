import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Refusal } from "../formats/refusal";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { EPISODE_FILTERS } from "../report/episode-filters";
import { readLink, writeLink } from "./link";
import { VIEWS } from "./place";
import { restore } from "./restore";

const FROZEN = readFileSync(new URL("fixtures/link-v1.txt", import.meta.url), "utf8").trim();
const DIGEST = FROZEN.split("digest=")[1];
const SEEDED = { seed: 11, numRuns: 500 };

const runOf = (monitors, tasks, streams, defaults = DEFAULT_SETTINGS) => {
  return { monitors, tasks, streams, allTasks: tasks, allStreams: streams, defaults, digest: DIGEST };
};
const RUN = runOf(["risk", "timer"], ["reach"], ["all"]);
const open = (fragment, run = RUN) => restore(readLink(fragment), run);

describe("links", () => {
  it("reads the frozen version 1 link", () => {
    expect(open(FROZEN)).toEqual({
      view: "episodes",
      monitor: "risk",
      selection: {
        task: "reach",
        show: "false-alarms",
        episode: { episode: "s3", task: "reach", stream: "all", split: "test" },
      },
      settings: {
        window: "time:4",
        weighting: "tasks",
        alpha: 0.25,
        rule: "constant",
        scope: "task",
        holdOut: null,
        thresholds: { risk: 3 },
        tasks: ["reach"],
        streams: [],
        onsetEdits: [],
        onsets: { emptyWidth: 0.005, steadyWidth: 0.002, slipDistance: 0.02, goalRadius: 0.04, hold: null },
      },
      linkWarnings: [],
    });
  });

  it("takes a bare link's settings from the run, and a written one's from itself", () => {
    const run = runOf(["risk", "timer"], ["reach"], ["all"], { ...DEFAULT_SETTINGS, alpha: 0.3, streams: ["all"] });
    expect(open("run=a.zip&view=trap", run)).toMatchObject({ view: "trap", settings: run.defaults, linkWarnings: [] });
    expect(open(FROZEN, run).settings).toMatchObject({ alpha: 0.25, streams: [] });
  });

  it("leaves a pasted URL whole", () => {
    expect(readLink("run=https://host/a+b.csv").url).toBe("https://host/a+b.csv");
    expect(readLink("run=https://host/a.csv?sig=a%2Fb&v=7").url).toBe("https://host/a.csv?sig=a%2Fb&v=7");
    const url = "https://host/a.csv?sig=a%2Fb&v=7";
    expect(readLink(`run=${encodeURIComponent(url)}&view=trap`).url).toBe(url);
  });

  it("restores any place exactly, whatever the names, also after a browser has handled the address", () => {
    const awkward = fc.constantFrom("__proto__", "a&b=c", "50%_x", "a+b c", "#?", "</script>", "%26", "碗");
    const name = fc.oneof(awkward, fc.string({ unit: "binary", minLength: 1 }));
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const [views, shows] = [fc.constantFrom(...VIEWS), fc.constantFrom(...Object.keys(EPISODE_FILTERS))];
    const property = (monitor, task, stream, episode, threshold, view, show) => {
      const key = { episode, task, stream, split: "test" };
      const place = {
        view,
        monitor,
        selection: { task, stream, show, episode: key, versus: "timer", cutoff: Math.abs(threshold) },
        settings: {
          ...DEFAULT_SETTINGS,
          thresholds: Object.fromEntries([[monitor, threshold]]),
          tasks: [task],
          streams: [stream],
          onsetEdits: [{ ...key, review: "edited", onset: 1.5 }],
        },
      };
      const linked = { url: `https://host/${task}?${stream}`, digest: DIGEST, mapping: { format: 1, name: episode } };
      const link = readLink(new URL(`http://host/#${writeLink(linked, place)}`).hash.slice(1));
      expect(link).toMatchObject(linked);
      expect(restore(link, runOf([monitor, "timer"], [task], [stream]))).toEqual({ ...place, linkWarnings: [] });
    };
    fc.assert(fc.property(name, name, name, name, number, views, shows, property), SEEDED);
  });

  it("notices a cut anywhere after the run's URL", () => {
    for (let length = FROZEN.indexOf("&view=") + "&vi".length; length < FROZEN.length; length++) {
      expect(open(FROZEN.slice(0, length)).linkWarnings[0]).toContain("cut off");
    }
  });

  it.each(["zoom=2", "alpha=0.5", "task=push", "threshold=other=1", "versus=constructor", "cutoff=NaN"])(
    "reports the part %s, and keeps the rest",
    (part) => {
      expect(open(`${FROZEN}&${part}`)).toEqual({ ...open(FROZEN), linkWarnings: [expect.stringContaining(part)] });
    },
  );

  it.each([
    ["v=2&run=a", /newer/],
    ["v=x&run=a", /damaged/],
    ["v=1&run=", /names no run/],
    ["v=1&run=a&run=b", /more than one/],
    ['v=1&run=a&mapping={"format', /cut off/],
  ])("refuses %s", (fragment, message) => expect(() => readLink(fragment)).toThrow(message));

  it("gives a usable place or a refusal for any mutation of a link", () => {
    const junk = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("&", "=", "%", "%ff", "-", "e999", "__proto__"),
    );
    const edit = fc.tuple(fc.nat(FROZEN.length), fc.nat(12), junk);
    const property = (edits) => {
      const fragment = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), FROZEN);
      let place: unknown;
      try {
        place = open(fragment);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        return;
      }
      expect(RUN.monitors).toContain(place.monitor);
      expect(place.settings.alpha > 0 && place.settings.alpha < 1).toBe(true);
      const again = open(writeLink({ url: "a", digest: DIGEST, mapping: undefined }, place));
      expect(again).toEqual({ ...place, linkWarnings: [] });
    };
    fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), property), { ...SEEDED, numRuns: 3000 });
  });
});
