import { resolve } from "node:path";
import { build, type InlineConfig } from "vite";
import siteConfig from "../vite.config";
import { standaloneConfig } from "./standalone";

/** What nearly every command needs comes in two chunks, since Node takes about 2 ms to find and open each file. */
const groups = [
  { name: "base", test: /src.(?:cli.main|formats.(?:csv|jobs))\.ts/ },
  { name: "core", test: /src.(?:load.load|report.report|verify.verify|cli.read-paths)\.ts/ },
];

/** The command with its libraries inside, so that the package has no dependencies. Each subcommand is a chunk. */
const commandConfig: InlineConfig = {
  configFile: false,
  publicDir: false,
  ssr: { noExternal: true },
  resolve: { alias: { "ranjs/dist/ranjs.min.js": resolve("build/student-t.js") } },
  build: {
    ssr: true,
    target: "node20.19",
    outDir: "dist/cli",
    minify: true,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { timertrap: "src/cli/timertrap.ts" },
      // What the page loads on demand may be part of a group here.
      checks: { ineffectiveDynamicImport: false },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js", codeSplitting: { groups } },
    },
  },
};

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
