import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { settingsOf } from "../protocol/settings-of";
import { csv, load } from "../run/testing/load-files";
import { StudyLoader } from "../study/loader";
import { footageOf } from "../videos/footage";
import { anonymous } from "./anonymous/run";
import { picturesOnly } from "./anonymous/video";
import { bundleFiles } from "./bundle";
import { snapshot } from "./snapshot";
import { filesOf, reopen, reportOf } from "./testing/reopen";
import { carry, videoSizeOf } from "./videos";

const FILES = {
  "e.csv": csv("episode,success,length,a,b | 1,1,5,0,2 | 2,0,9,2,5 | 3,0,9,5,8"),
  "annlab/all.mp4": "shared",
  "annlab/1.webm": "one",
  "annlab/2.webm": "two",
};
const MANIFEST = {
  videos: [
    { camera: "annlab top", path: "annlab/all.mp4", from: "a", to: "b" },
    { camera: "wrist", path: "annlab/{episode}.webm" },
  ],
  asIs: ["video length: annlab/2.webm"],
};
const FAILURES = { episodes: "failures", home: null };

const contentsOf = ({ videos: { clips, files } }) =>
  Promise.all(
    clips.map((own) => Promise.all(own.map(async ({ path, from, to }) => [await files.get(path).text(), from, to]))),
  );

test.each([false, true])(
  "a bundle carries the chosen episodes' videos, after saying their size (Parquet: %s)",
  async (compact) => {
    const run = await load(FILES, MANIFEST);
    expect(await videoSizeOf([run], FAILURES)).toEqual({ files: 2, bytes: 9, missing: 1 });
    const reopened = await reopen(
      { ...snapshot(run, settingsOf(run)), videos: await carry(run, FAILURES, null) },
      compact,
    );
    expect(await contentsOf(reopened)).toEqual([
      [],
      [
        ["shared", 2, 5],
        ["two", undefined, undefined],
      ],
      [["shared", 5, 8]],
    ]);
    expect(reopened.manifest.asIs).toEqual([`video length: ${reopened.videos.clips[1][1].path}`]);
    expect(reportOf(reopened)).toEqual(reportOf(run));
  },
);

test("an anonymous bundle has no video unless asked, and none whose tags cannot be left out", async () => {
  const run = await load(FILES, MANIFEST);
  const hidden = anonymous(snapshot(run, settingsOf(run)));
  expect([...bundleFiles(hidden, false).keys()]).toEqual(["episodes.csv", "run.json"]);
  await expect(carry(run, FAILURES, picturesOnly)).rejects.toThrow(/annlab.all\.mp4: It is no MP4 or WebM/);
});

test("a study's runs share the videos that lie beside them, but not each other's", async () => {
  const log = (folder) => csv(`episode,success,length,video | 1,1,5,/x/${folder}/1.mp4 | 2,0,9,/x/${folder}/2.mp4`);
  const files = {
    "study.json": { format: 1, runs: ["seed{repeat}"] },
    "seed0/e.csv": log("shared"),
    "seed1/e.csv": log("own"),
    "seed2/e.csv": log("own"),
    "shared/1.mp4": "of all",
    "seed1/own/1.mp4": "of seed 1",
  };
  const loader = new StudyLoader(filesOf(files));
  const { runs } = await loader.load(await loader.plan());
  const texts = [...runs.values()].map(({ videos }) =>
    Promise.all([...videos.files.values()].map((blob) => blob.text())),
  );
  expect(await Promise.all(texts)).toEqual([["of all"], ["of seed 1"], []]);
});

test.each([0, 6])("a video in a zip reaches the player whole, at level %i", async (level) => {
  const entries = {
    "e.csv": strToU8(FILES["e.csv"]),
    "1.mp4": strToU8("first"),
    "2.mp4": strToU8("second ".repeat(9)),
  };
  const { takes } = await footageOf(await load({ "run.zip": zipSync(entries, { level }) }), 1);
  expect(await structuredClone(takes[0].blob).text()).toBe("second ".repeat(9));
});
