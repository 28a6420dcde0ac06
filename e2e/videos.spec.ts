import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parquetWriteBuffer } from "hyparquet-writer";
import { button, COMMAND, host, openShare, saved, timertrap } from "./support/exports";
import { commandReport, enter, expect, expectAccessible, field, goTo, slider, test } from "./support/page";
import { serve } from "./support/serve-run";
import { expectFrames, framesIn, framesShown, numbered, openFolder, writeRun } from "./support/videos";

const range = (length) => [...Array(length).keys()];
const table = (header, rows) => [header, ...rows.map((row) => row.join()), ""].join("\n");
const parquet = (columns) =>
  new Uint8Array(parquetWriteBuffer({ columnData: Object.entries(columns).map(([name, data]) => ({ name, data })) }));

/** Two successes and two failures. A failure's risk is 1 from sample 6 on, and its own threshold makes that an alarm. */
const EPISODES = [12, 16, 20, 20].map((samples, id) => ({ id, samples, success: Number(id < 2) }));
const risk = ({ id, success }, i) => [success || i < 6 ? (id + i) / 100 : 1, 0.5];
const each = (entry) => Object.fromEntries(EPISODES.flatMap((episode) => Object.entries(entry(episode))));
const logOf = (time, timeOf, more = () => [], moreNames = "") =>
  table(
    `task,episode,success,${time},risk,risk_threshold${moreNames}`,
    EPISODES.flatMap((e) =>
      range(e.samples).map((i) => ["lift", e.id, e.success, timeOf(i), ...risk(e, i), ...more(e)]),
    ),
  );

const SAFE = each((e) => ({
  [`task0--ep${e.id}--succ${e.success}.csv`]: table(
    "action/timestep,risk,risk_threshold",
    range(e.samples).map((i) => [i + 10, ...risk(e, i)]),
  ),
  [`task0--ep${e.id}--succ${e.success}.mp4`]: numbered(e.id, e.samples),
}));

const leRobotLog = (episodes) => {
  const rows = episodes.flatMap((e) => range(e.samples).map((i) => ({ e, i })));
  return parquet({
    episode_index: rows.map(({ e }) => e.id),
    task_index: rows.map(() => 0),
    timestamp: rows.map(({ i }) => Math.fround(i / 30)),
    success: rows.map(({ e }) => e.success === 1),
    risk: rows.map(({ e, i }) => risk(e, i)[0]),
  });
};

const STARTS = [0, 12, 28, 48, 68];
const V3 = {
  "data/chunk-000/file-000.parquet": leRobotLog(EPISODES),
  "meta/info.json": { codebase_version: "v3.0", features: { "observation.images.top": { dtype: "video" } } },
  "meta/episodes/chunk-000/file-000.parquet": parquet({
    episode_index: [0n, 1n, 2n, 3n],
    "videos/observation.images.top/chunk_index": [0n, 0n, 0n, 0n],
    "videos/observation.images.top/file_index": [0n, 0n, 0n, 0n],
    "videos/observation.images.top/from_timestamp": STARTS.slice(0, 4).map((frame) => frame / 30 + 1e-9),
    "videos/observation.images.top/to_timestamp": STARTS.slice(1).map((frame) => frame / 30 + 1e-9),
  }),
  "videos/observation.images.top/chunk-000/file-000.mp4": numbered(9, 68),
};

/** The files, and what the cameras show at sample i of an episode. */
const LAYOUTS = {
  "SAFE's files, with steps that start at 10": [SAFE, (id, i) => [`${id}: ${i}`]],
  "a column of another machine's paths, with a sample for each chunk of 5 steps": [
    {
      "logs/steps.csv": logOf(
        "step",
        (i) => 5 * i,
        ({ id }) => [`/home/ann/out/clips/${id}/video.mp4`],
        ",video_path",
      ),
      ...each(({ id, samples }) => ({ [`clips/${id}/video.mp4`]: numbered(id, 5 * samples - id) })),
    },
    (id, i) => [`${id}: ${5 * i}`],
  ],
  "a template with two cameras, in seconds": [
    {
      "run.json": { format: 1, timeUnit: "seconds", videos: "v/{task}_{episode:03d}_{camera}.webm" },
      "steps.csv": logOf("time", (i) => i / 5),
      ...each(({ id, samples }) => ({
        [`v/lift_00${id}_front.webm`]: numbered(id, 6 * samples),
        [`v/lift_00${id}_wrist.webm`]: numbered(100 + id, 3 * samples, 15),
      })),
    },
    (id, i) => [`${id}: ${6 * i}`, `${100 + id}: ${3 * i}`],
  ],
  "names alone, with samples that count chunks of 4 frames": [
    {
      "steps.csv": logOf("step", (i) => i),
      ...each(({ id, samples }) => ({ [`${id}.mp4`]: numbered(id, 4 * samples) })),
    },
    (id, i) => [`${id}: ${4 * i}`],
  ],
  "LeRobot v2.1": [
    each((e) => ({
      [`data/chunk-000/episode_00000${e.id}.parquet`]: leRobotLog([e]),
      [`videos/chunk-000/observation.images.top/episode_00000${e.id}.mp4`]: numbered(e.id, e.samples),
    })),
    (id, i) => [`${id}: ${i}`],
  ],
  "LeRobot v3, where episodes share a file": [V3, (id, i) => [`9: ${STARTS[id] + i}`]],
};

async function expectOwnFrames(page, shownAt) {
  await goTo(page, "Episodes");
  for (const { id, samples } of EPISODES.slice(0, 3)) {
    await expectFrames(page, ...shownAt(id, 0));
    for (const [key, i] of [
      ["ArrowRight", 1],
      ["ArrowRight", 2],
      ["End", samples - 1],
      ["ArrowLeft", samples - 2],
    ]) {
      await slider(page, "Time").press(key);
      await expectFrames(page, ...shownAt(id, i));
    }
    await expect(page.getByRole("region", { name: "Question" })).toHaveCount(0);
    await button(page, "Next episode").click();
  }
}

for (const [name, [files, shownAt]] of Object.entries(LAYOUTS)) {
  test(`each sample shows its own frame: ${name}`, async ({ page, browser }, info) => {
    await openFolder(page, await writeRun(browser, info.outputPath("run"), files));
    await expectOwnFrames(page, shownAt);
  });
}

test("a data set on a host that knows no ranges needs only its logs listed, and no video is fetched before it is looked at", async ({
  page,
  browser,
  context,
}, info) => {
  const manifest = { format: 1, files: ["data/chunk-000/file-000.parquet"] };
  await host(
    context,
    "https://lab.example/",
    await writeRun(browser, info.outputPath("run"), { ...V3, "run.json": manifest }),
  );
  const asked = [];
  context.on("request", (request) => asked.push(request.url()));
  await page.goto("/#run=https://lab.example/run.json");
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
  expect(asked.filter((url) => /\.mp4|video-file/.test(url))).toEqual([]);
  await expectOwnFrames(page, (id, i) => [`9: ${STARTS[id] + i}`]);
});

test("timertrap open serves parts of the run's videos, and nothing else of its folder", async ({
  page,
  browser,
  request,
}, info) => {
  const folder = await writeRun(browser, info.outputPath("run"), { ...SAFE, "notes.md": "private" });
  // Long enough that it has to come in parts: a box that players skip.
  const path = join(folder, "task0--ep1--succ1.mp4");
  const filler = Buffer.alloc(2 ** 20);
  filler.writeUInt32BE(filler.length);
  filler.write("free", 4);
  const bytes = Buffer.concat([readFileSync(path), filler]);
  writeFileSync(path, bytes);
  const served = await serve([process.execPath, COMMAND], folder);
  try {
    await page.goto(served.url);
    await expectOwnFrames(page, (id, i) => [`${id}: ${i}`]);
    const get = (name, Range) =>
      request.get(new URL(`../files/run/${name}`, served.runUrl).href, { headers: { Range } });
    const part = await get("task0--ep1--succ1.mp4", "bytes=4-11");
    expect([part.status(), part.headers()["content-range"]]).toEqual([206, `bytes 4-11/${bytes.length}`]);
    expect(await part.body()).toEqual(bytes.subarray(4, 12));
    expect(await (await get("task0--ep1--succ1.mp4", "bytes=-3")).body()).toEqual(bytes.subarray(-3));
    expect((await get("task0--ep1--succ1.mp4", `bytes=${bytes.length}-`)).status()).toBe(416);
    for (const name of ["notes.md", "task0--ep1--succ1.csv"]) expect((await get(name, "bytes=0-1")).status()).toBe(404);
  } finally {
    await served.stop();
  }
});

test("one playhead: a chart, the jumps, playing and the link", async ({ page, browser, context }, info) => {
  const files = {
    "steps.csv": logOf("step", (i) => i),
    "run.json": { format: 1, files: ["steps.csv"], videos: "{episode}.mp4" },
  };
  const videos = each(({ id, samples }) => ({ [`${id}.mp4`]: numbered(id, 3 * samples) }));
  await host(context, "https://lab.example/", await writeRun(browser, info.outputPath("run"), { ...files, ...videos }));
  await page.goto("/#run=https://lab.example/run.json");
  await goTo(page, "Episodes");
  for (const id of [0, 1]) {
    await expectFrames(page, `${id}: 0`);
    await button(page, "Next episode").click();
  }
  await expectFrames(page, "2: 0");
  await button(page, "first alarm").click();
  await expectFrames(page, "2: 18");
  await page.keyboard.press(".");
  await expectFrames(page, "2: 19");
  await page.keyboard.press("c");
  await expectFrames(page, "2: 33");
  const area = page.locator(".drag-area");
  await area.click({ position: { x: ((await area.boundingBox()).width * 14) / 19, y: 20 } });
  await expectFrames(page, "2: 42");
  await expectAccessible(page);
  await page.reload();
  await expectFrames(page, "2: 42");
  await button(page, "Play").click();
  await expectFrames(page, "2: 59");
  await expect(button(page, "Play")).toBeVisible();
});

test("settling frames are a question, and marks made by keyboard give the lead of a worked example", async ({
  page,
  browser,
}, info) => {
  const videos = each(({ id, samples }) => ({ [`${id}.mp4`]: numbered(id, samples + 10) }));
  const folder = await writeRun(browser, info.outputPath("run"), { "steps.csv": logOf("step", (i) => i), ...videos });
  await openFolder(page, folder);
  await goTo(page, "Onsets");
  const question = page.getByRole("region", { name: "Question" });
  await expect(question).toContainText("30 frames");
  await page.keyboard.press("m");
  await expect(page.getByRole("heading", { name: "0 of 2 reviewed" })).toBeVisible();
  await question.getByRole("button", { name: /time 0 is at frame 10/ }).click();
  await expect(question).toHaveCount(0);
  await expectFrames(page, "2: 10");
  expect(await page.locator("main").innerText()).not.toMatch(/risk|threshold|first alarm|cutoff/i);
  await expectAccessible(page);

  const press = async (keys, frame) => {
    for (const key of keys) await page.keyboard.press(key);
    await expectFrames(page, frame);
  };
  await press(["Shift+ArrowRight"], "2: 20");
  await press(["n"], "3: 10");
  await press(["u"], "2: 20");
  await press(["ArrowLeft", "m"], "3: 10");
  await press(["Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "m"], "3: 23");
  await expect(page.getByTestId("review-onset")).toHaveText("13 (from video)");
  const edits = readFileSync(await saved(button(page, "Save onset-edits.csv"), info), "utf8");

  const theirs = "task,episode,stream,split,review,onset\nlift,2,all,test,video,12\nlift,3,all,test,video,\n";
  await page
    .getByLabel("Compare with another person's file")
    .setInputFiles({ name: "bo.csv", mimeType: "text/csv", buffer: Buffer.from(theirs) });
  await expect(page.getByRole("region", { name: "Agreement" })).toContainText(
    /both saw an onset in 1, neither in 0, only you in 1.*theirs are 3 later/,
  );

  // Both alarm at 6, so onsets at 9 and 13 give leads of 3 and 7.
  await goTo(page, "Results");
  await expect(page.getByTestId("median-lead")).toHaveText(/^\+?5$/);
  writeFileSync(join(folder, "onset-edits.csv"), edits);
  expect(commandReport(folder).monitors.risk.lead).toMatchObject({ median: 5, origins: { video: 2, edited: 0 } });
});

test("a missing, an unreadable and a cut video each say so, and a template is previewed", async ({
  page,
  browser,
}, info) => {
  const videos = { "a0.mp4": numbered(0, 12), "a1.avi": "RIFF....AVI ", "a2.mp4": numbered(2, 5) };
  const manifest = { format: 1, videoAlignment: { unit: "frames-per-sample", ratio: 1 } };
  await openFolder(
    page,
    await writeRun(browser, info.outputPath("run"), {
      "steps.csv": logOf("step", (i) => i),
      "run.json": manifest,
      ...videos,
    }),
  );
  await goTo(page, "Data");
  await field(page, "Template of a video's path").fill("a{episode}.mp4");
  await expect(page.getByText("3 of 4 episodes have a video here")).toBeVisible();
  await button(page, "Apply").click();
  await expect(button(page, "Apply")).toBeDisabled();
  await goTo(page, "Episodes");
  await expectFrames(page, "0: 0");
  await button(page, "Next episode").click();
  await expect(page.getByText(/^ffmpeg -i a1\.avi .* a1\.webm$/)).toBeVisible();
  await expect(page.getByRole("figure", { name: /^Score of episode 1/ })).toBeVisible();
  await button(page, "Next episode").click();
  await expect(page.getByRole("region", { name: "Question" })).toContainText(
    "a2.mp4 has 5 frames where 20 frames would be due",
  );
  await button(page, "It is, and only its end differs").click();
  await expect(page.getByRole("region", { name: "Question" })).toHaveCount(0);
  await expectFrames(page, "2: 0");
  await enter(page, "Time, as a number", "12");
  await expectFrames(page, "blank");
  await button(page, "Next episode").click();
  await expect(page.getByText("a3.mp4: This video is not among the run's files.")).toBeVisible();
  expect(await framesShown(page)).toEqual([]);
});

test("a chosen episode's video goes into the figure, into an HTML file and into Compare", async ({
  page,
  browser,
}, info) => {
  // "calm" never alarms, so the two monitors disagree on both failures.
  const log = logOf(
    "step",
    (i) => i,
    ({ id }) => [id / 100, 0.5],
    ",calm,calm_threshold",
  );
  const manifest = { format: 1, monitors: [{ name: "risk" }, { name: "calm" }] };
  const videos = each(({ id, samples }) => ({ [`${id}.mp4`]: numbered(id, 2 * samples) }));
  await openFolder(
    page,
    await writeRun(browser, info.outputPath("run"), { "steps.csv": log, "run.json": manifest, ...videos }),
  );
  await goTo(page, "Compare");
  await page
    .getByRole("combobox", { name: /against|with/i })
    .first()
    .selectOption("calm");
  await button(page, "first alarm of risk").click();
  await expectFrames(page, "2: 12");
  await page.getByRole("link", { name: "Open it with risk" }).click();

  await page.getByLabel("Frames above the score").check();
  const figure = page.getByRole("figure", { name: /^Score of episode 2/ });
  await expect(figure.locator("image")).toHaveCount(6);
  const svg = readFileSync(await saved(button(figure, "SVG"), info), "utf8");
  const stills = [...svg.matchAll(/href="(data:image\/jpeg[^"]+)"/g)].map(([, address]) => address);
  // Of the even samples 0, 4, 8, 11, 15 and 19, the second gives way to the alarm at 6.
  expect(await framesIn(page, stills)).toEqual(["2: 0", "2: 12", "2: 16", "2: 22", "2: 30", "2: 38"]);

  const dialog = await openShare(page);
  await field(dialog, "Videos").selectOption("some");
  await expect(dialog.getByText(/^1 video, \d+ kB/)).toBeVisible();
  await page.goto(pathToFileURL(await saved(button(dialog, "HTML file"), info)).href);
  await slider(page, "Time").press("ArrowRight");
  await expectFrames(page, "2: 2");
  await button(page, "Next episode").click();
  await expect(page.getByText("This episode has no video.")).toBeVisible();
});

test("a study's runs share the videos beside them, in Compare and in the site that the command exports", async ({
  page,
  browser,
  context,
}, info) => {
  const log = logOf(
    "step",
    (i) => i,
    ({ id }) => [`/data/videos/${id}.mp4`],
    ",video",
  );
  const folder = await writeRun(browser, info.outputPath("study"), {
    "study.json": {
      format: 1,
      runs: [
        { path: "eager", method: "eager" },
        { path: "calm", method: "calm" },
      ],
    },
    "eager/steps.csv": log,
    "calm/steps.csv": log.replaceAll(",0.5,", ",2,"),
    ...each(({ id, samples }) => ({ [`videos/${id}.mp4`]: numbered(id, 2 * samples) })),
  });
  const expectAlarmFrame = async () => {
    await field(page, "Compare").selectOption("eager");
    await field(page, "Against").selectOption("calm");
    await button(page, "first alarm of eager").click();
    await expectFrames(page, "2: 12");
  };
  await openFolder(page, folder);
  await expectAlarmFrame();
  expect(timertrap("export", folder, "-o", `${info.outputPath("site")}/`, "--videos", "failures")).toMatch(
    /^With 4 videos/,
  );
  await host(context, "https://lab.example/", info.outputPath("site"));
  await page.goto("https://lab.example/app.html#run=study.json");
  await expectAlarmFrame();
});
