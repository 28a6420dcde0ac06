import { enter, expect, field, goTo, openFiles, openSample, settled, slider, test, textFiles } from "./support/page";

test("a target out of reach offers the lowest one, and a mistyped one says what to enter", async ({ page }) => {
  await openSample(page, "arm");
  await goTo(page, "Alarms");
  const target = "Target false-alarm rate, as a number";
  await enter(page, target, "0.05");
  await expect(page.getByTestId("alarms-threshold")).toHaveText("none");
  await expect(page.getByRole("main")).not.toContainText(/was set for|missed to missed/);
  // 15 calibration successes reach 1 / 16.
  await page.getByRole("button", { name: "Use the lowest target within reach, 6.25%" }).click();
  await expect(page.getByTestId("alarms-threshold")).toHaveText(/\d/);

  const [hint, box] = [page.getByText("for 5%, type 0.05"), await page.locator(".sliders").boundingBox()];
  await expect(hint).toBeHidden();
  await enter(page, target, "5");
  await expect(hint).toBeVisible();
  expect(await page.locator(".sliders").boundingBox()).toEqual(box);
});

test("a count by onset kind opens just those episodes, also as a link", async ({ page }) => {
  await openSample(page, "arm");
  await goTo(page, "Alarms");
  const row = page.getByRole("table", { name: "Lead time" }).getByRole("row", { name: "slip" }).first();
  const count = row.getByRole("link").first();
  const slips = Number(await count.textContent());
  await count.click();
  await expect(page).toHaveURL(/kind=slip/);
  await page.reload();
  const rows = page.getByRole("listbox", { name: "Episodes" }).getByRole("option");
  await expect(field(page, "Onset kind")).toHaveValue("slip");
  await expect(rows).toHaveCount(slips);
  await field(page, "Onset kind").selectOption("");
  await expect.poll(() => rows.count()).toBeGreaterThan(slips);
});

test("Results gives the primary test's verdict, in view with the sliders", async ({ page }) => {
  await openSample(page, "registered");
  const summary = page.getByTestId("primary-summary");
  await expect(summary).toBeInViewport({ ratio: 1 });
  await expect(slider(page, "Threshold")).toBeInViewport({ ratio: 1 });
  const text = await summary.textContent();
  await expect(page.getByTestId("summary")).toContainText("✓ Reproduced: 4 of 4");
  await page.getByRole("link", { name: "See the protocol" }).click();
  expect(text).toContain(`: ${await page.getByTestId("primary-verdict").textContent()} (`);
});

test("a monitor that ranks the wrong way round is said to, and is not flipped", async ({ page }) => {
  const rows = Array.from({ length: 40 }, (_, e) => [0, 1].map((t) => `${e},${Number(e >= 20)},${t},${e + t / 2}`));
  await openFiles(page, textFiles({ "log.csv": ["episode,success,time,score", ...rows.flat()].join("\n") }));
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.000");
  const card = page.getByRole("region", { name: "Ranking" });
  await expect(card).toContainText("It ranks successes above failures. If a low score means failure");
  await card.getByRole("link", { name: "Data" }).click();
  await expect(page).toHaveURL(/view=data/);
});

test("a rate above its target points to the running rate", async ({ page }) => {
  await openSample(page, "drift");
  await field(page, "Monitor").selectOption("frozen");
  await goTo(page, "Alarms");
  await expect(page.locator(".verdict")).toContainText("an unlucky threshold, or a drift");
  await page.getByRole("button", { name: "the running rate below" }).click();
  await settled(page);
  await expect(page.getByRole("figure", { name: "Running rate" })).toBeInViewport();
});
