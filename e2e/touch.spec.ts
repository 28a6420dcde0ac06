import { expect, field, goTo, openFiles, openSample, settled, test, textFiles } from "./support/page";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

test("a swipe over a chart only scrolls, while a tap or a sideways drag moves the threshold", async ({ page }) => {
  await openSample(page, "registered");
  await goTo(page, "Alarms");
  const [threshold, status] = [page.getByTestId("alarms-threshold"), page.getByTestId("protocol-status")];
  const area = page.getByRole("figure", { name: "Alarm rates against the threshold" }).locator(".drag-area");
  const session = await page.context().newCDPSession(page);
  async function swipe(dx, dy) {
    await area.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = await area.boundingBox();
    const at = (step) => [{ x: box.x + box.width / 2 + dx * step, y: box.y + box.height / 2 + dy * step }];
    const before = await page.evaluate(() => scrollY);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= 10; step++) {
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step) });
    }
    // A finger that rests before it lifts starts no fling.
    await page.waitForTimeout(200);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settled(page);
    return (await page.evaluate(() => scrollY)) - before;
  }

  const locked = await threshold.textContent();
  expect(await swipe(2, -12)).toBeGreaterThan(50);
  await expect(threshold).toHaveText(locked);
  await expect(status).toHaveText("registered");

  await area.tap({ position: { x: 20, y: 60 } });
  await expect(status).toHaveText("exploratory");
  await expect(threshold).not.toHaveText(locked);
  const tapped = Number(await threshold.textContent());
  await swipe(10, 1);
  await expect.poll(async () => Number(await threshold.textContent())).toBeGreaterThan(tapped);
});

test("the episode list shows whole peaks on a phone", async ({ page }) => {
  const log = "episode,success,time,score\na,1,0,0\na,1,1,0.0012345\nb,0,0,0\nb,0,1,0.43079\n";
  await openFiles(page, textFiles({ "log.csv": log }));
  await goTo(page, "Episodes");
  const peaks = page.locator(".episode-row .peak");
  await expect(peaks).toContainText(["Peak in window", "0.0012345", "0.43079"]);
  const cutOff = (cells) => cells.map((cell) => cell.scrollWidth > cell.clientWidth);
  expect(await peaks.evaluateAll(cutOff)).toEqual([false, false, false]);
});

test("a tap on a chart moves the video, and another marks the onset there", async ({ page }) => {
  await openSample(page, "arm");
  await goTo(page, "Onsets");
  const [time, heading] = [field(page, "Time, as a number"), page.getByRole("heading", { name: /^Failure \d/ })];
  const area = page.locator(".drag-area").first();
  const start = await time.inputValue();
  await area.tap({ position: { x: 8, y: 30 } });
  await expect(time).not.toHaveValue(start);
  const tapped = await time.inputValue();
  // Scrolling may bring the button under the first tap, and a double tap marks nothing.
  await page.waitForTimeout(600);
  await page.getByRole("button", { name: "Onset is here" }).tap();
  await expect(heading).toHaveText(/^Failure 2 /);
  await page.getByRole("button", { name: "Previous failure" }).tap();
  await expect(page.getByTestId("review-onset")).toContainText(tapped);
});
