import { describe, expect, test } from "vitest";
import { filesDigest } from "../../protocol/digest";
import { manifestToSave } from "../../run/reading";
import { csv, filesOf, load } from "../../run/testing/load-files";

const videos = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const log = (success = 1, score = 0) => csv(`t,success,score | 0,${success},${score} | 1,${success},${score + 1}`);

/** By episode, the files that it would show. */
async function shown(files, manifest?) {
  const run = await load(files, manifest);
  return run.videos.clips.map((clips) => clips.map(({ path }) => path).filter((path) => run.videos.files.has(path)));
}

const withPaths = (...paths) => ({
  "episodes.csv": csv(
    `episode,success,length,video | ${paths.map((path, e) => `${e},${e % 2},${5 + e},${path}`).join(" | ")}`,
  ),
});

describe("a column of paths", () => {
  test("from another machine is matched by its longest ending", async () => {
    const files = { ...withPaths("/x/a/1.mp4", "C:\\y\\b\\1.mp4"), ...videos("v/a/1.mp4", "v/b/1.mp4") };
    expect(await shown(files)).toEqual([["v/a/1.mp4"], ["v/b/1.mp4"]]);
  });

  test("finds videos that were dropped loose, or converted", async () => {
    const files = { ...withPaths("out/a/1.mp4", "out/b/2.avi"), ...videos("1.mp4", "2.avi", "2.webm") };
    expect(await shown(files)).toEqual([["1.mp4"], ["2.webm"]]);
  });

  test.each([
    ["another episode's", ["/x/a/1.mp4", "/x/b/1.mp4"], ["b/1.mp4"], [[], ["b/1.mp4"]]],
    ["one that two fit alike", ["/x/a/1.mp4", "/x/b/1.mp4"], ["1.mp4"], [[], []]],
    [
      "one of an episode that is not in the run",
      ["/x/a/1.mp4", "/x/b/2.mp4"],
      ["b/1.mp4", "b/2.mp4"],
      [[], ["b/2.mp4"]],
    ],
    ["one of two that fit alike", ["/x/1.mp4", "/x/2.mp4"], ["a/1.mp4", "b/1.mp4", "a/2.mp4"], [[], ["a/2.mp4"]]],
  ])("never gives %s", async (_, written, present, expected) => {
    expect(await shown({ ...withPaths(...written), ...videos(...present) })).toEqual(expected);
  });

  test("is told as used even where no video is here", async () => {
    const { reading } = await load(withPaths("a.mp4", "b.mp4"));
    expect(reading.videos.counts).toEqual({ episodes: 2, named: 2, present: 0 });
    expect(reading.tables[0].columns.at(-1).takenFor).toEqual(["video"]);
  });
});

describe("names", () => {
  const logs = {
    "logs/a/ep1.csv": log(1),
    "logs/a/ep2.csv": log(0, 2),
    "logs/b/ep1.csv": log(0, 4),
    "logs/b/ep2.csv": log(1, 6),
  };

  test("that repeat go by their folders", async () => {
    const files = {
      ...logs,
      ...videos("videos/a/ep1.mp4", "videos/b/ep1.mp4", "videos/b/ep2.mp4", "videos/c/ep2.mp4"),
    };
    expect(await shown(files)).toEqual([["videos/a/ep1.mp4"], [], ["videos/b/ep1.mp4"], ["videos/b/ep2.mp4"]]);
  });

  test("with a word added are cameras, and with a digit added are not", async () => {
    const files = {
      "ep1.csv": log(1),
      "ep2.csv": log(0, 2),
      ...videos("ep1_front.mp4", "ep1_left_wrist.mp4", "ep1_2.mp4"),
    };
    expect((await load(files)).videos.clips).toEqual([
      [
        { camera: "front", path: "ep1_front.mp4" },
        { camera: "left wrist", path: "ep1_left_wrist.mp4" },
      ],
      [],
    ]);
  });

  test("in another folder do not stand in for one that is missing beside its log", async () => {
    const files = { "ep1.csv": log(1), "ep2.csv": log(0, 2), ...videos("ep1.mp4", "old/ep1.mp4", "old/ep2.mp4") };
    expect(await shown(files)).toEqual([["ep1.mp4"], []]);
  });

  test("do not matter where each episode has a folder", async () => {
    const files = { "1/log.csv": log(1), "2/log.csv": log(0, 2), ...videos("1/top.mp4", "2/top.mp4") };
    expect(await shown(files)).toEqual([["1/top.mp4"], ["2/top.mp4"]]);
  });

  test("as SAFE gives them serve one table of scores, if the outcome agrees", async () => {
    const table = csv("task,episode,success,length | 3,0,1,5 | 3,1,0,9");
    const files = { "e.csv": table, ...videos("task3--ep0--succ1.mp4", "task3--ep1--succ1.mp4") };
    expect(await shown(files)).toEqual([["task3--ep0--succ1.mp4"], []]);
  });
});

describe("a template", () => {
  const table = { "e.csv": csv("episode,success,length,seed,a,b | 7,1,5,3,0,2 | 8,0,9,4,2,5") };

  test("takes any column, padded as Python does", async () => {
    const files = { ...table, ...videos("3/007.mp4", "4/008.mp4") };
    expect(await shown(files, { videos: "{seed}/{episode:03d}.mp4" })).toEqual([["3/007.mp4"], ["4/008.mp4"]]);
  });

  test("lets episodes share a file only where it says which part is whose", async () => {
    const files = { ...table, ...videos("all.mp4") };
    const { clips } = (await load(files, { videos: [{ path: "all.mp4", from: "a", to: "b" }] })).videos;
    expect(clips.map(([{ from, to }]) => [from, to])).toEqual([
      [0, 2],
      [2, 5],
    ]);
    expect((await load(files, { videos: "all.mp4" })).reading.videos.problems[0]).toContain("none of them shows it");
  });

  test("that is wrong, or a data set's index that is damaged, keeps no run from opening", async () => {
    expect((await load(table, { videos: "{nope}.mp4" })).reading.videos.problems[0]).toContain('"nope"');
    const damaged = {
      ...table,
      "meta/episodes/chunk-000/file-000.parquet": "x",
      ...videos("videos/top/chunk-000/file-000.mp4"),
    };
    expect((await load(damaged)).reading.videos.problems[0]).toContain(
      "file-000.parquet: It cannot be read as Parquet",
    );
  });
});

test("videos are not read, count towards no limit or digest, and are listed for a host", async () => {
  const logs = { "ep1.csv": log(1), "ep2.csv": log(0, 2) };
  const many = videos("ep1.mp4", ...Array.from({ length: 20_001 }, (_, i) => `other/${i}.mp4`));
  const run = await load({ ...logs, ...many });
  expect(manifestToSave(run.reading).files).toEqual(["ep1.csv", "ep2.csv", "ep1.mp4"]);
  expect((await load(logs, { files: ["ep1.csv", "ep2.csv", "gone.mp4"] })).episodes.count).toBe(2);
  const saved = (manifest) => ({ ...logs, "run.json": `${JSON.stringify({ format: 1, ...manifest }, null, 2)}\n` });
  const filmed = filesOf({ ...saved({ videos: "{episode}.mp4" }), "ep1.mp4": "pixels" });
  expect(await filesDigest(filmed)).toBe(await filesDigest(filesOf(saved({}))));
});
