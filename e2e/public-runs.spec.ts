import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { PUBLIC_RUNS, PUBLIC_STUDY } from "../public-runs/catalogue";
import { button } from "./support/exports";
import { commandReport, expect, test } from "./support/page";

const isElsewhere = ({ hostname }) => hostname !== "localhost";

const serveCopies = (context, folders) =>
  context.route(isElsewhere, (route) => {
    const name = basename(route.request().url());
    const path = folders.flatMap((folder) => [`${folder}/${name}`, `${folder}/${name}.gz`]).find(existsSync);
    const body = path.endsWith(name) ? readFileSync(path) : gunzipSync(readFileSync(path));
    return route.fulfill({ body, contentType: "text/plain", headers: { "Access-Control-Allow-Origin": "*" } });
  });

for (const { folder, title, credit, source, licence, url } of PUBLIC_RUNS) {
  const manifest = JSON.parse(readFileSync(url, "utf8"));

  test(`${folder} is credited, is fetched only on a click, and offline says what it could not fetch`, async ({
    page,
    context,
  }) => {
    expect(manifest).toMatchObject({ name: title, source, licence });
    const pinned = new RegExp(`^${source.replace("github.com", "raw.githubusercontent.com")}/[0-9a-f]{40}/`);
    for (const file of manifest.files) expect(file).toMatch(pinned);

    const asked = [];
    await context.route(
      isElsewhere,
      (route) => asked.push(route.request().url()) && route.abort("internetdisconnected"),
    );
    await page.goto("/", { waitUntil: "networkidle" });
    const entry = page.getByRole("listitem").filter({ has: button(page, title) });
    await expect(entry.getByRole("link", { name: credit })).toHaveAttribute("href", source);
    expect(asked).toEqual([]);
    await button(page, title).click();
    await expect(page.getByRole("alert")).toContainText("raw.githubusercontent.com");
    expect(manifest.files).toEqual(expect.arrayContaining(asked));
  });

  test(`${folder} gives the figures of a local copy`, async ({ page, context }) => {
    const copy = `../shared/real-runs/${folder}`;
    test.skip(!existsSync(copy), "The public logs are not part of the project.");
    await serveCopies(context, [copy]);
    await page.goto("/");
    await button(page, title).click();
    const { monitorNames, monitors } = commandReport(copy);
    const { ranking, alarms } = monitors[monitorNames[0]];
    await expect(page.getByTestId("ranking-auc")).toHaveText(ranking.auc.toFixed(3));
    await expect(page.getByTestId("false-alarm-rate")).toHaveText(alarms.falseAlarmRate.toFixed(3));
  });
}

test("the public study gives its runs' own rankings", async ({ page, context }) => {
  const copies = ["pi0-libero-10", "groot-robocasa"].map((folder) => `../shared/real-runs/${folder}`);
  test.skip(!copies.every(existsSync), "The public logs are not part of the project.");
  await serveCopies(context, copies);
  await page.goto("/");
  await button(page, PUBLIC_STUDY.title).click();
  const row = page.getByRole("table", { name: "Methods by benchmarks" }).getByRole("row", { name: /^stac/ });
  await expect(row.getByRole("link")).toContainText(
    copies.map((copy) => commandReport(copy).monitors.stac.ranking.auc.toFixed(3)),
  );
});
