import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { build, type InlineConfig, mergeConfig } from "vite";
import siteConfig from "../vite.config";
import { writeDeclarations } from "./library-types";
import { completeLicences, LICENCES } from "./licences";
import { leftOut, PDF_EXTRAS, STUDENT_T } from "./stand-ins";
import { standaloneConfig } from "./standalone";

/** What nearly every command needs comes in two chunks, since Node takes about 2 ms to find and open each file. */
const groups = [
  { name: "base", test: /src.(?:cli.main|formats.(?:csv|jobs))\.ts/ },
  { name: "core", test: /src.(?:load.load|report.report|verify.verify|node.read-paths)\.ts/ },
];

/** The command and the library for Node, with all that they use inside, so that the package has no dependencies.
 Each subcommand is a chunk. */
const commandConfig: InlineConfig = {
  configFile: false,
  publicDir: false,
  ssr: { noExternal: true },
  resolve: { alias: [STUDENT_T] },
  build: {
    ssr: true,
    target: "node20.19",
    outDir: "dist/cli",
    minify: true,
    license: { fileName: LICENCES },
    rolldownOptions: {
      input: {
        timertrap: "src/cli/timertrap.ts",
        thread: "src/node/thread.ts",
        library: "src/node/library.ts",
        python: "src/cli/python/main.ts",
      },
      // What the page loads on demand may be part of a group here.
      checks: { ineffectiveDynamicImport: false },
      external: PDF_EXTRAS,
      output: {
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: { groups },
        // Deno knows Node's own modules only by their prefix.
        paths: (id) => (isBuiltin(id) ? id.replace(/^(?:node:)?/, "node:") : id),
      },
    },
  },
};

/** The library for pages, with the app that its HTML exports carry as a chunk of its own. */
const browserConfig: InlineConfig = {
  configFile: false,
  publicDir: false,
  resolve: {
    alias: [
      STUDENT_T,
      { find: "built-app", replacement: resolve("dist/site/standalone") },
      // Left as imports, they would stop the bundler of whoever uses the library.
      ...PDF_EXTRAS.map(leftOut),
    ],
  },
  build: {
    outDir: "dist/browser",
    lib: { entry: { library: "src/library/browser.ts" }, formats: ["es"] },
    license: { fileName: LICENCES },
    rolldownOptions: { checks: { ineffectiveDynamicImport: false }, output: { minify: true } },
  },
};

/** A worker is built inside a plugin, which Rolldown would report as slow. */
const QUIET: InlineConfig = { logLevel: "warn", build: { rolldownOptions: { checks: { bundlerTimings: false } } } };

const bundling = (config: InlineConfig) => (): Promise<unknown> => build(mergeConfig(QUIET, config));

/** In this order, since the site's build empties the folder that the standalone app goes into. */
const PARTS = new Map<string, () => unknown>([
  ["site", bundling({ ...siteConfig, configFile: false, resolve: { alias: [STUDENT_T] } })],
  ["standalone", bundling(standaloneConfig)],
  ["cli", bundling(commandConfig)],
  ["browser", bundling(browserConfig)],
  ["types", writeDeclarations],
  ["licences", () => completeLicences(["dist/site", "dist/cli", "dist/browser"])],
]);

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${[...PARTS.keys()].join(", ")}.`);

for (const [name, make] of PARTS) {
  if (wanted.length === 0 || wanted.includes(name)) await make();
}
