import { expect, test } from "vitest";
import { parquet } from "../../run/testing/layouts";
import { csv, endsOf, jsonLines, load, namesOf, refusal, samplesOf } from "../../run/testing/load-files";

const steps = { "steps.csv": csv("episode,success,t,x | 1,0,100,1 | 1,0,101,2 | 2,1,200,1 | 2,1,201,3") };
const rows = [100, 100.5, 109].map((time, i) => ({ episode: "1", time, gripper_width: i / 8 }));

test.each([
  ["joints.jsonl", jsonLines(rows)],
  ["joints.parquet", parquet(rows)],
  ["Sensors.json", [{ episode: 1, time: [100, 100.5, 109], gripper_width: [0, 0.125, 0.25] }]],
])("%s is on the scores' clock, is no monitor and extends no episode", async (name, content) => {
  const run = await load({ ...steps, [name]: content });
  expect(samplesOf(run.sensors.channels.gripper_width, 0)).toEqual([
    [0, 0],
    [0.5, 0.125],
    [9, 0.25],
  ]);
  expect([namesOf(run), endsOf(run)]).toEqual([["x"], [1, 1]]);
});

test("a row per detection is read once run.json says which tag is what", async () => {
  const files = { ...steps, "tags.csv": csv("episode,stamp,id,x,y,z | 1,100,7,1,2,3 | 1,100,9,4,5,6 | 1,101,7,7,8,9") };
  const columns = { time: "stamp", tag: "id" };
  expect((await refusal(files, { sensors: [{ file: "tags.csv", columns }] })).text).toMatch(
    /^tags.csv: Nothing says which tag.*"7", "9"/,
  );
  const { channels } = (await load(files, { sensors: [{ file: "tags.csv", columns, tags: { object: 7, goal: "9" } }] }))
    .sensors;
  expect([samplesOf(channels.object_y, 0), samplesOf(channels.goal_z, 0)]).toEqual([
    [
      [0, 2],
      [1, 8],
    ],
    [[0, 6]],
  ]);
});

test.each([
  ["episode,gripper_width | 1,0", /needs a column for the time/],
  ["episode,t,gripper_width | 01,100,0", /None of its episodes/],
  ["episode,t,gripper_width | 1,100,0 | 1,101,wide", /line 3, column "gripper_width"/],
])("%s is refused", async (text, wording) =>
  expect((await refusal({ ...steps, "joints.csv": csv(text) })).text).toMatch(wording),
);

test("edited onsets are read whether or not the files list them", async () => {
  const edits = csv("task,episode,stream,split,review,onset | '=a,1,all,test,edited,0.5 | all,2,all,test,accepted,");
  const run = await load({ ...steps, "onset-edits.csv": edits }, { files: ["steps.csv"] });
  expect(run.onsetEdits).toMatchObject([
    { task: "=a", review: "edited", onset: 0.5 },
    { episode: "2", onset: null },
  ]);
  expect(run.leftOut).toEqual([]);
});
