import { readdirSync, readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { SAMPLE_STUDY, SAMPLES } from "./catalogue";
import { SIMULATORS } from "./simulator/samples";

function committed(folder, name) {
  const bytes = readFileSync(new URL(`${folder}/${name}`, import.meta.url));
  return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}
const rowsOf = (folder, name) => Papa.parse(committed(folder, name), { header: true, skipEmptyLines: true }).data;

describe.each([...SAMPLES, SAMPLE_STUDY])("$folder", ({ folder }) => {
  const names = readdirSync(new URL(folder, import.meta.url), { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.includes(".") && !name.endsWith(".mp4"))
    .sort();

  test("is what the simulator writes", async () => {
    const texts = await SIMULATORS[folder]();
    expect(names).toEqual(Object.keys(texts).sort());
    const stale = names.filter((name) => committed(folder, name) !== texts[name]);
    expect(stale, "run `npm run samples`").toEqual([]);
  });

  test("is labelled simulated and lists its data files", () => {
    const manifest = JSON.parse(committed(folder, names.includes("study.json") ? "study.json" : "run.json"));
    const { origin, files = manifest.runs.map(({ path }) => path) } = manifest;
    expect(origin).toBe("simulated");
    expect(files).toEqual(expect.arrayContaining(names.filter((name) => name.includes(".csv"))));
  });
});

test("tabletop has 10 tasks of 50 test episodes, whose successes end early and whose failures run to the limit", () => {
  const ends = new Map(rowsOf("tabletop", "steps.csv.gz").map((row) => [`${row.task} ${row.episode}`, +row.time]));
  const episodes = rowsOf("tabletop", "episodes.csv").filter((row) => row.split === "test");
  const tasks = [...new Set(episodes.map((row) => row.task))];
  expect(tasks.map((task) => episodes.filter((row) => row.task === task).length)).toEqual(Array(10).fill(50));
  const endsOf = (success) =>
    episodes.filter((row) => row.success === success).map((row) => ends.get(`${row.task} ${row.episode}`));
  expect(new Set(endsOf("0"))).toEqual(new Set([220]));
  expect([Math.min(...endsOf("1")), Math.max(...endsOf("1"))]).toEqual([69, 140]);
});

test("the arm has a video of each episode, under 3 MB in all", () => {
  const sizeOf = ({ task, episode }) => statSync(new URL(`arm/videos/${task}/${episode}.mp4`, import.meta.url)).size;
  const sizes = rowsOf("arm", "episodes.csv").map(sizeOf);
  expect(sizes).toHaveLength(64);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(3e6);
});
