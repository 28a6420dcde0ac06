import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sitePolicy } from "./build/content-policy";
import { publicRuns } from "./build/public-runs";
import { samples } from "./build/samples";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), samples(), publicRuns()],
  build: { outDir: "dist/site", license: { fileName: "licences.md" } },
  worker: { format: "iife" },
});
