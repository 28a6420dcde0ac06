import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  goTo,
  openFiles,
  openSample,
  settled,
  TABS,
  test,
} from "./support/page";
import { TOURS, visitor } from "./support/places";
import { smallRun } from "./support/small-run";

const AWKWARD_TASKS = [
  "pick up the black bowl between the plate and the ramekin and place it on the plate next to the cookie box",
  "把黑色的碗从盘子和烤盅之间拿起来然后放到盘子上面去再把抽屉关上",
  "التقط الوعاء الأسود وضعه على الطبق",
  `Kitchen${"Scene".repeat(20)}`,
  "</script><b>bold</b>",
  "__proto__",
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  for (const [name, tour] of Object.entries(TOURS)) {
    test(`${name}: reached by keyboard, accessible and fitting in ${colorScheme} at ${width} pixels`, async ({
      page,
      baseURL,
    }) => {
      test.slow();
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const check = (place) =>
        test.step(place, async () => {
          await expectAccessible(page);
          await expectNoSidewaysScroll(page);
        });
      await tour(visitor(page, baseURL, check));
    });
  }
}

test("the checks that go by a list of tabs have them all", async ({ page }) => {
  await openFiles(page, smallRun());
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveText(TABS);
});

for (const width of [1440, 1024, 390]) {
  test(`long and non-Latin names fit every view at ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.goto("/");
    await expectNoSidewaysScroll(page);
    await openFiles(page, smallRun(AWKWARD_TASKS, `風険${"_of_failure".repeat(8)}`));
    await expect(page.getByTestId("task-roc")).toHaveCount(AWKWARD_TASKS.length);
    const boxes = await page
      .getByTestId("task-roc")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const overlaps = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => overlaps(a, b)))).toEqual([]);
    await page.getByTestId("task-roc").first().getByRole("link").click();
    await settled(page);
    for (const tab of TABS) {
      if (tab !== "Results") await goTo(page, tab);
      await test.step(tab, () => expectNoSidewaysScroll(page));
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(page.locator("b", { hasText: /^bold$/ })).toHaveCount(0);
    }
  });
}

test("a dark page prints in light colours, with the run's line and without its buttons", async ({ page }) => {
  await openSample(page);
  await page.emulateMedia({ colorScheme: "dark", media: "print" });
  await expect(page.getByRole("region", { name: "Ranking", exact: true })).toHaveCSS(
    "background-color",
    "rgb(255, 255, 255)",
  );
  await expect(page.getByRole("region", { name: "Run and settings" })).toContainText("simulated");
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(page.getByRole("button", { name: "PDF" })).toHaveCount(0);
});

test("the main path works by keyboard alone", async ({ page }) => {
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(120);
      await page.keyboard.press("Tab");
    }
  };
  await page.goto("/");
  await tabTo(page.getByRole("button", { name: "Tabletop suite" }));
  await page.keyboard.press("Enter");
  await settled(page);
  await tabTo(page.getByRole("slider", { name: "Threshold", exact: true }));
  await page.keyboard.press("Home");
  await expect(page.getByTestId("false-alarm-rate")).toHaveText("1.000");
  await tabTo(page.getByTestId("task-roc").nth(1).getByRole("link"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: /^Task bowl/ })).toBeFocused();
  await tabTo(page.getByRole("region", { name: /^Task / }).getByTitle("List: Failures"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("listbox", { name: "Episodes" }));
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("region", { name: "Selected episode" })).toContainText("2 of");
});
