import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { siteData, sitePolicy } from "./build/site";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), siteData()],
  build: { outDir: "dist/site", license: { fileName: "licences.md" } },
  worker: { format: "iife" },
});
