import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sitePolicy } from "./build/content-policy";
import { publicRuns } from "./build/public-runs";
import { samples } from "./build/samples";
import { schemas } from "./build/schemas";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), samples(), publicRuns(), schemas()],
  build: { outDir: "dist/site", license: { fileName: "licences.md" } },
  worker: { format: "iife" },
});
