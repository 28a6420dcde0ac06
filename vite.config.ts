import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { LICENCES } from "./build/licences";
import { compiledEarly, siteData, sitePolicy } from "./build/site";
import { PDF_EXTRAS } from "./build/stand-ins";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), compiledEarly(), standaloneOnDemand(), siteData()],
  build: { outDir: "dist/site", license: { fileName: LICENCES }, rolldownOptions: { external: PDF_EXTRAS } },
  worker: { format: "iife" },
});
