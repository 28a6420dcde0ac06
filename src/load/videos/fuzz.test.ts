import fc from "fast-check";
import { expect, test } from "vitest";
import { keyOf } from "../../run/episodes";
import { checker, resultOrRefusal, savedTable, shuffled, tableSaving } from "../../run/testing/fuzz";
import { longRows } from "../../run/testing/layouts";
import { load } from "../../run/testing/load-files";
import { logOf, plainSuite } from "../../run/testing/plain-suite";

const check = checker(50);

const SUITE = plainSuite(3, ["lift", "küche"]);

/** Each template, with the path that a loop in Python would write for it. */
const LAYOUTS = Object.entries({
  "videos/{task}/{episode}.mp4": ({ task, episode }) => `videos/${task}/${episode}.mp4`,
  "{task}_{episode:03d}_{success}.mp4": ({ task, episode, success }) => `${task}_00${episode}_${Number(success)}.mp4`,
  "v/{task}/ep{episode:d}_{camera}.mp4": ({ task, episode }, camera) => `v/${task}/ep${episode}_${camera}.mp4`,
  "{camera}/{task}/{episode}.mp4": ({ task, episode }, camera) => `${camera}/${task}/${episode}.mp4`,
  "v/{camera}/{task}-{episode}-{camera}.mp4": ({ task, episode }, camera) =>
    `v/${camera}/${task}-${episode}-${camera}.mp4`,
  "v/{task}/{episode:02}/{camera}.mp4": ({ task, episode }, camera) => `v/${task}/0${episode}/${camera}.mp4`,
});

const TYPINGS = [
  (text) => text,
  (text) => `./${text}`,
  (text) => text.replaceAll("/", "\\"),
  (text) => text.replace(/\{\w/g, (start) => start.toUpperCase()),
  (text) => text.replaceAll("{", "{ ").replaceAll("}", " }"),
  (text) => text.replace(".mp4", ".webm"),
];

const foundIn = ({ episodes, videos }, { task, episode }) =>
  videos.clips
    .find((_, e) => keyOf(episodes, e).task === task && episodes.id[e] === episode)
    .filter(({ path }) => videos.files.has(path));

test("however a template is typed, each episode gets its own videos and no other's", () =>
  check(
    fc.constantFrom(...LAYOUTS),
    fc.subarray(TYPINGS),
    fc.constantFrom("NFC", "NFD"),
    fc.tuple(shuffled(SUITE), fc.nat(6)).map(([all, absent]) => all.slice(absent)),
    async ([template, write], typings, form, filmed) => {
      const cameras = template.includes("{camera}") ? ["left_wrist", "top"] : [""];
      const pathsOf = (episode) =>
        filmed.includes(episode) ? cameras.map((one) => write(episode, one).normalize(form)) : [];
      const files = Object.fromEntries(filmed.flatMap(pathsOf).map((path) => [path, "video"]));
      const videos = typings.reduce((text, retype) => retype(text), template);
      const run = await load({ ...files, "log.csv": logOf(SUITE) }, { videos });
      expect(SUITE.map((episode) => foundIn(run, episode).map(({ path }) => path))).toEqual(SUITE.map(pathsOf));
    },
  ));

test("however a table is saved, episodes that share a file get their own seconds of it", () =>
  check(tableSaving, async (how) => {
    const start = (e) => 2.5 * e;
    const written = (seconds) => (how.delimiter === ";" ? `${seconds}`.replace(".", ",") : seconds);
    const facts = SUITE.map(({ task, episode, success }, e) => ({ task, episode, success, from: written(start(e)) }));
    const steps = savedTable(longRows(SUITE), { ...how, order: [0] });
    const files = { "episodes.csv": savedTable(facts, how), "steps.csv": steps, "day.mp4": "video" };
    const run = await load(files, { videos: [{ path: "day.mp4", from: "from" }] });
    expect(SUITE.map((episode) => foundIn(run, episode)[0]?.from)).toEqual(SUITE.map((_, e) => start(e)));
  }));

const FIELDS = [
  "task",
  "episode",
  "camera",
  "success",
  "risk",
  "$file",
  "$path",
  "__proto__",
  "episode:099d",
  "task:>3",
  "",
];
const anyTemplate = fc.string({
  unit: fc.constantFrom(...FIELDS.map((field) => `{${field}}`), ..."{}/\\.*(%_1", "..", "v", ".mp4", "$&", "http://"),
  minLength: 1,
  maxLength: 6,
});
const column = fc.constantFrom("risk", "task", "step", "none");
const anySource = fc.record(
  { path: anyTemplate, camera: anyTemplate, from: column, to: column },
  { requiredKeys: ["path"] },
);
const FILES = { "log.csv": logOf(SUITE), "v/lift/1.mp4": "video", "1_top.mp4": "video", "v.mp4": "video" };

test("no template keeps a run from opening, and one that is malformed is told", () =>
  check(fc.array(fc.oneof(anyTemplate, anySource), { minLength: 1, maxLength: 2 }), async (videos) => {
    const { clips, problems } = await resultOrRefusal(async () => {
      const run = await load(FILES, { videos });
      return { clips: run.videos.clips, problems: run.reading.videos.problems };
    });
    expect(clips).toHaveLength(SUITE.length);
    const isMalformed = (source) => /[{}]/.test((source.path ?? source).replace(/\{[\w$]+(?::0\d+d)?\}/g, ""));
    if (videos.some(isMalformed)) expect(problems.join()).toMatch(/^run.json, at videos: /);
  }));
