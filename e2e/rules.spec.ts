import { existsSync, readFileSync } from "node:fs";
import { button, saved } from "./support/exports";
import {
  changeSetting,
  choose,
  enter,
  expect,
  field,
  filesIn,
  goTo,
  openFiles,
  openSample,
  settled,
  slider,
  test,
  textFiles,
} from "./support/page";
import { sensorRun } from "./support/sensor-run";
import { smallRun, smallTable } from "./support/small-run";

const auc = (page) => page.getByTestId("ranking-auc");
const onset = (page) => page.getByTestId("review-onset");
const question = (page) => page.getByRole("region", { name: "Question" });
const savedJson = async (control, info) => JSON.parse(readFileSync(await saved(control, info), "utf8"));
const unnamed = textFiles({ "other.csv": smallTable().replace("episode,success", "xq,zw") });

test.describe("every control is in the address", () => {
  test("a key that is held on a slider is one change", async ({ page }) => {
    await openFiles(page, smallRun());
    await slider(page, "Target false-alarm rate").focus();
    for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down("ArrowRight");
    await page.keyboard.up("ArrowRight");
    await expect(page).toHaveURL(/alpha=0.15/);
    await page.goBack();
    await expect(field(page, "Target false-alarm rate, as a number")).toHaveValue("0.1");
  });

  test("after a reload the same files restore the view, and Back finds a local run again", async ({ page }) => {
    await openFiles(page, smallRun());
    await changeSetting(page, "Window", "whole");
    await goTo(page, "Episodes");
    await field(page, "Order").selectOption("peak");
    const address = page.url();
    await page.reload();
    await choose(page, smallRun());
    await expect(page.getByRole("region", { name: "Selected episode" })).toContainText("Episode f2");
    await expect(page).toHaveURL(address);

    await choose(page, smallRun(["a", "b"]));
    await expect(page.getByTestId("task-roc")).toHaveCount(2);
    await page.goBack();
    await expect(page.getByRole("region", { name: "Selected episode" })).toContainText("Episode f2 of task reach");
    await page.goBack();
    await expect(field(page, "Order")).toHaveValue("log");
  });
});

test.describe("a link or a stored decision applies only to its own run", () => {
  test("onsets stay out of a run with the same ids and lengths, also by a pasted address", async ({
    page,
    context,
  }) => {
    await openFiles(page, smallRun());
    await goTo(page, "Onsets");
    await enter(page, "Onset, as a number", "4");
    await expect(onset(page)).toHaveText("4 (edited)");

    const other = await context.newPage();
    await openFiles(other, textFiles({ "steps.csv": smallTable().replace("f1,0,3,1,4", "f1,0,3,1,9") }));
    await other.evaluate((address) => location.assign(address), page.url());
    await expect(other.getByRole("status")).toContainText("Choose the files");
    await goTo(other, "Onsets");
    await expect(onset(other)).toHaveText("3 (stated)");
  });

  test("the warning that a run has changed is not bypassed by Back", async ({ page, context }) => {
    let body = smallTable();
    await context.route("**/steps.csv", (route) => route.fulfill({ body }));
    await page.goto("/#run=steps.csv");
    await goTo(page, "Alarms");
    body = body.replace("f1,0,3,1,4", "f1,0,3,1,9");
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("The run has changed");
    await page.goBack();
    await expect(page).toHaveTitle(/^Results/);
    await expect(page.getByRole("alert")).toContainText("The run has changed");
    await expect(auc(page)).toHaveCount(0);
  });
});

test("a demonstration changes no setting", async ({ page }) => {
  await openSample(page, "registered");
  await goTo(page, "Timer trap");
  await enter(page, "Timer threshold, as a number", "30");
  await settled(page);
  await expect(page.getByRole("table", { name: "AUC under each window" }).getByRole("button")).toHaveCount(0);
  const count = page.getByTitle("List: False alarms");
  const alarms = await count.innerText();
  await count.click();
  await expect(field(page, "Show").locator(":checked")).toHaveText(`False alarms (${alarms})`);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  await expect(page).not.toHaveURL(/threshold=/);
  await button(page, "Use the threshold in force").click();
  await expect(field(page, "Show").locator(":checked")).not.toHaveText(`False alarms (${alarms})`);
});

test.describe("a number is taken when it is committed, and a bad one is refused in place", () => {
  test("as an onset", async ({ page }) => {
    await openFiles(page, smallRun());
    await goTo(page, "Onsets");
    const input = field(page, "Onset, as a number");
    await input.clear();
    await input.pressSequentially("25");
    await button(page, "Accept and go on").click();
    await expect(page.getByRole("alert")).toHaveText("Enter a number from 0 to 5.");
    await expect(input).toHaveValue("25");
    await expect(page.getByText("0 accepted, 0 edited")).toBeVisible();
    await input.press("Escape");
    await expect(input).toHaveValue("3");
    await input.fill("2");
    await button(page, "Accept and go on").click();
    await expect(page.getByRole("region", { name: "Failures" }).getByRole("button").first()).toHaveText(
      "reachf12edited",
    );
  });

  test("in a protocol", async ({ page }, info) => {
    await page.goto("/#view=protocol");
    const lock = button(page, "Lock and save protocol.json");
    await field(page, "Target rate").fill("5");
    await lock.click();
    await expect(page.getByRole("alert")).toContainText("for 5%, type 0.05");
    await field(page, "Target rate").fill("0.05");
    await field(page, "Hold out successes").check();
    await field(page, "Share").fill("30");
    await lock.click();
    await expect(field(page, "Share")).toBeFocused();
    await field(page, "Share").fill("0.3");
    expect(await savedJson(lock, info)).toMatchObject({ alpha: 0.05, holdOut: { share: 0.3 } });
  });
});

test.describe("work is kept until the user lets it go", () => {
  test("a refused Apply and a refused drop leave the open run's mapping as it was edited", async ({ page }, info) => {
    await openFiles(page, smallRun());
    await goTo(page, "Data");
    await field(page, "Run's name").fill("mine");
    await field(page, "Success").selectOption("None");
    await button(page, "Apply").click();
    await button(page, "Dismiss").click();
    await expect(field(page, "Run's name")).toHaveValue("mine");
    await field(page, "Success").selectOption("column:success");
    await choose(page, unnamed);
    await expect(question(page)).toBeVisible();
    const expected = {
      format: 1,
      name: "mine",
      columns: { success: "success" },
      files: ["steps.csv"],
      filesFor: "hosting",
    };
    expect(await savedJson(button(page, "Save run.json"), info)).toEqual(expected);
  });

  test("a question comes first, has a way back, and its answers are not dropped unasked", async ({ page }) => {
    await page.goto("/");
    await choose(page, unnamed);
    const heading = question(page).getByRole("heading");
    const first = await heading.innerText();
    expect((await question(page).boundingBox()).y).toBeLessThan((await page.getByRole("alert").boundingBox()).y);
    await question(page).getByRole("button", { name: /xq/ }).dblclick({ delay: 150 });
    await expect(heading).not.toHaveText(first);
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
    await button(page, "Dismiss").click();
    expect(await asked).toContain("Not saved yet");
    await button(page, "Back to the previous question").click();
    await expect(heading).toHaveText(first);
  });

  test("the way back to the locked settings keeps the run's name", async ({ page }) => {
    await openSample(page, "registered");
    await goTo(page, "Data");
    await field(page, "Run's name").fill("mine");
    await field(page, "Failure is").first().selectOption("A low score");
    await button(page, "Apply").click();
    await expect(page.getByTestId("protocol-status")).toHaveText("exploratory");
    await goTo(page, "Protocol");
    await button(page, "Back to the locked settings").click();
    await expect(page.getByTestId("protocol-status")).toHaveText("registered");
    await expect(page).toHaveTitle(/mine/);
  });

  test("a protocol that is being written outlives its view", async ({ page }) => {
    await openFiles(page, smallRun());
    await goTo(page, "Protocol");
    await button(page, "Write a protocol from these settings").click();
    await enter(page, "Target rate", "0.25");
    await goTo(page, "Results");
    await goTo(page, "Protocol");
    await expect(field(page, "Target rate")).toHaveValue("0.25");
  });

  test("a double click accepts one failure, and a review under changed limits reopens whole", async ({
    page,
    browser,
  }, info) => {
    await openFiles(page, sensorRun());
    await goTo(page, "Onsets");
    await page.getByText("Onset limits").click();
    await enter(page, "Goal radius (m)", "0.11");
    await expect(onset(page)).toHaveText("none");
    await button(page, "Accept and go on").dblclick({ delay: 150 });
    await settled(page);
    await expect(page.getByText("1 of 2 reviewed")).toBeVisible();
    await button(page, "Accept").click();
    await expect(page.getByText("2 of 2 reviewed")).toBeVisible();
    const table = readFileSync(await saved(button(page, "Save onset-edits.csv"), info), "utf8");
    await expect(page.getByRole("region", { name: "Saving" })).toContainText("1 accepted onset as edited");

    // From the saved table in another browser, and from this one's storage.
    for (const [reader, more] of [
      [await browser.newPage(), { "onset-edits.csv": table }],
      [await page.context().newPage(), {}],
    ]) {
      await openFiles(reader, sensorRun(more));
      await goTo(reader, "Onsets");
      await expect(reader.getByText("2 of 2 reviewed")).toBeVisible();
      await expect(onset(reader)).toHaveText("none (edited)");
      await reader.close();
    }
  });
});

const TASKS = Array.from(
  { length: 30 },
  (_, i) => `kitchen_scene_with_a_long_name__pick_up_the_bowl_${i}__and_put_it_down`,
);
const LONG_NAMES = textFiles({
  "steps.csv": smallTable(TASKS).replace(/,([sf]\d),/g, ",libero_spatial__episode_$1__unguarded,"),
});
const REAL_RUNS = ["pi05-libero-spatial", "pi0-libero-10"]
  .map((name) => `../shared/real-runs/${name}`)
  .filter(existsSync);

for (const [label, files] of [["long names", LONG_NAMES], ...REAL_RUNS.map((folder) => [folder, filesIn(folder)])]) {
  test(`real names fit the task filter and the list of episodes: ${label}`, async ({ page }) => {
    await openFiles(page, files);
    await goTo(page, "Episodes");
    const cells = await page.locator(".episode-row[role=option]").evaluateAll((rows) =>
      rows.map(({ children: [task, id] }) => ({
        text: `${task.textContent} ${id.textContent}`,
        clipped: [task, id].some((cell) => cell.scrollWidth > cell.clientWidth),
      })),
    );
    expect(cells.filter(({ clipped }) => clipped)).toEqual([]);
    expect(new Set(cells.map(({ text }) => text)).size).toBe(cells.length);

    await button(page, "All tasks").click();
    const rows = page.locator(".name-filter label");
    expect(await rows.evaluateAll((all) => all.filter((row) => row.scrollHeight > row.clientHeight + 1).length)).toBe(
      0,
    );
    await rows.nth(3).locator("bdi").click();
    await expect(rows.nth(3).getByRole("checkbox")).toBeChecked();
  });
}

test.describe("a worker that never starts gives a message", () => {
  const FAULTS = {
    "cannot be made": () => {
      window.Worker = function Worker() {
        throw new Error("blocked");
      };
    },
    "has no script": () => {
      const Real = Worker;
      window.Worker = class extends Real {
        constructor() {
          super("missing.js");
        }
      };
    },
    "never answers": () => {
      Worker.prototype.postMessage = () => {};
    },
  };
  for (const [fault, arrange] of Object.entries(FAULTS)) {
    test(`one that ${fault}`, async ({ page }) => {
      await page.addInitScript(arrange);
      await page.clock.install();
      await page.goto("/");
      await choose(page, smallRun());
      await page.clock.fastForward(11_000);
      await expect(page.getByRole("alert")).toContainText("did not start");
      await expect(page.getByRole("region", { name: "Loading" })).toHaveCount(0);
    });
  }

  test("and one that is only slow still opens the run", async ({ page, context }) => {
    let arrive = () => {};
    const arrived = new Promise((resolve) => {
      arrive = resolve;
    });
    await context.route("**/assets/entry-*.js", (route) => arrived.then(() => route.continue()));
    await page.clock.install();
    await page.goto("/", { waitUntil: "domcontentloaded" });
    await choose(page, smallRun());
    await page.clock.fastForward(11_000);
    await expect(page.getByRole("alert")).toContainText("did not start");
    arrive();
    await expect(auc(page)).toHaveText("0.833");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
