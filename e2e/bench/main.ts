import { availableParallelism, cpus } from "node:os";
import { answers } from "./answers";
import { exporting } from "./exports";
import { figures } from "./figures";
import { formats } from "./formats";
import { interfaces } from "./interfaces";
import { loading } from "./loading";
import { SEED } from "./logs";
import { REPEATS, withBrowser } from "./measure";
import { planning } from "./planning";
import { shapes } from "./shapes";
import { studies } from "./studies";
import { studyPage } from "./study-page";
import { videos } from "./videos";
import { onsets, sliders, views } from "./views";
import { watching } from "./watching";

const PARTS = {
  loading,
  answers,
  sliders,
  views,
  onsets,
  videos,
  formats,
  exports: exporting,
  figures,
  studies,
  studyPage,
  shapes,
  interfaces,
  planning,
  watching,
};

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);

const chromium = await withBrowser((_, browser) => browser.version());
console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, Chromium ${chromium}.`,
);
console.log(`Simulated logs from seed ${SEED}; medians of ${REPEATS}.`);
for (const [name, part] of Object.entries(PARTS)) if (wanted.length === 0 || wanted.includes(name)) await part();
process.exit();
