import { mkdir, rm, writeFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/chromium";
import { filmOf } from "./simulator/arm/camera";
import { arm } from "./simulator/arm/sample";
import { encodeVideo, openStudio } from "./simulator/encode-video";
import { ARM_SEED } from "./simulator/samples";

// Apart from the logs, since each version of Chromium encodes the same pictures to other bytes.
const folder = new URL("arm/videos/", import.meta.url);
await rm(folder, { recursive: true, force: true });
const browser = await chromium.launch(launchOptions());
const studio = await openStudio(browser);
for (const truth of arm(ARM_SEED).truths) {
  await mkdir(new URL(truth.task, folder), { recursive: true });
  const bytes = await encodeVideo(studio, filmOf(truth, truth.objectWidth), "mp4");
  await writeFile(new URL(`${truth.task}/${truth.episode}.mp4`, folder), bytes);
}
await browser.close();
