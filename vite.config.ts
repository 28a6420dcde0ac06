import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { PDF_EXTRAS } from "./build/pdf-extras";
import { siteData, sitePolicy } from "./build/site";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), siteData()],
  build: { outDir: "dist/site", license: { fileName: "licences.md" }, rolldownOptions: { external: PDF_EXTRAS } },
  worker: { format: "iife" },
});
