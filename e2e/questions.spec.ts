import { logOf, plainRollouts } from "../src/load/testing/answers";
import { choose, expect, expectAccessible, field, goTo, test, textFiles } from "./support/page";

// Two seeds of 48 episodes whose ids restart. Successes are padded with zeros to the failures' 30 samples.
const ROLLOUTS = [...plainRollouts(1), ...plainRollouts(2)].map((one) => ({
  ...one,
  scores: Array.from({ length: 30 }, (_, i) => one.scores[i] ?? 0),
}));
const LOG = logOf(ROLLOUTS, (_, __, e) => ({ seed: Number(e >= 48) }));
const top = async (locator) => (await locator.boundingBox()).y;

test("questions come first, one at a time, and an answer is listed and can be forgotten", async ({ page }) => {
  await page.goto("/");
  await choose(page, textFiles(LOG));
  const question = page.getByRole("region", { name: "Question" });
  const likeliest = question.getByRole("button").first();
  await expect(likeliest).toContainText("96 episodes in 2 tasks and 2 streams");
  await expect(likeliest).toContainText("0, 1");
  expect(await top(question)).toBeLessThan(await top(page.getByRole("alert")));
  await expect(page.getByTestId("ranking-auc")).toHaveCount(0);
  await expectAccessible(page);
  await likeliest.click();
  await question.getByRole("button", { name: /score is 0, which shortens 64 episodes/ }).click();
  await expect(page.getByText("As answered in run.json: Episodes are padded")).toBeVisible();

  await goTo(page, "Data");
  await page.getByRole("button", { name: /^Forget: Episodes are padded/ }).click();
  await expect(page.getByRole("complementary", { name: "Preview" })).toContainText("Are successes padded");
});

test("an export opens with its figures, under the question that it never answered", async ({ page }) => {
  await page.goto("/");
  await choose(page, textFiles({ ...LOG, "run.json": { format: 1, columns: { stream: "seed" }, exported: {} } }));
  const figure = page.getByTestId("ranking-auc");
  await expect(figure).toBeVisible();
  expect(await top(page.getByText("The author has not said"))).toBeLessThan(await top(figure));
  await page.getByRole("button", { name: /^Yes: drop/ }).click();
  await expect(page.getByText("The author has not said")).toHaveCount(0);
});

test("a column of alarm times is made a monitor in the mapping editor", async ({ page }) => {
  const text = "task,episode,success,length,raised\na,1,0,9,2\na,2,0,9,3\na,3,1,4,\na,4,1,6,\n";
  await page.goto("/");
  await choose(page, textFiles({ "log.csv": text }));
  await goTo(page, "Data");
  await page.getByRole("button", { name: "Add a monitor" }).click();
  await field(page, "It logs").selectOption("Alarm times");
  const preview = page.getByRole("complementary", { name: "Preview" });
  await expect(preview.getByRole("row", { name: /^raised/ })).toContainText("1.000");
});
