import { expect, it } from "vitest";
import { Lane } from "./lane";

it("runs the first job, then only the newest of those that waited", async () => {
  const lane = new Lane();
  const ran = [];
  await Promise.all([1, 2, 3, 4].map((job) => lane.submit(async () => void ran.push(job))));
  expect(ran).toEqual([1, 4]);
});

it("drops a waiting job when cleared, and takes jobs after a failure", async () => {
  const lane = new Lane();
  const ran = [];
  const first = lane.submit(async () => void ran.push(1));
  lane.submit(async () => void ran.push(2));
  lane.clear();
  await first;
  await expect(lane.submit(() => Promise.reject(new Error("no")))).rejects.toThrow("no");
  await lane.submit(async () => void ran.push(3));
  expect(ran).toEqual([1, 3]);
});
