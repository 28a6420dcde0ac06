import type { InlineConfig } from "vite";

/** The command with its libraries inside, so that the package has no dependencies. Each subcommand is a chunk. */
export const commandConfig: InlineConfig = {
  configFile: false,
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20.19",
    outDir: "dist/cli",
    minify: true,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { timertrap: "src/cli/timertrap.ts" },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
};
