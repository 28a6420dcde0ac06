import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sitePolicy } from "./build/content-policy";
import { samples } from "./build/samples";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), samples()],
  build: { outDir: "dist/site", license: { fileName: "licences.md" } },
  worker: { format: "iife" },
});
