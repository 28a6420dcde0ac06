import { build, type InlineConfig } from "vite";
import siteConfig from "../vite.config";
import { commandConfig } from "./command";
import { standaloneConfig } from "./standalone";

/** In this order, since the site's build empties the folder that the standalone app goes into. */
const PARTS = new Map<string, InlineConfig>([
  ["site", { ...siteConfig, configFile: false }],
  ["standalone", standaloneConfig],
  ["cli", commandConfig],
]);

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${[...PARTS.keys()].join(", ")}.`);

for (const [name, config] of PARTS) {
  if (wanted.length === 0 || wanted.includes(name)) await build({ logLevel: "warn", ...config });
}
