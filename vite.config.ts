import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { LICENCES } from "./build/licences";
import { siteData, sitePolicy } from "./build/site";
import { PDF_EXTRAS } from "./build/stand-ins";
import { standaloneOnDemand } from "./build/standalone";

export default defineConfig({
  base: "./",
  plugins: [react(), sitePolicy(), standaloneOnDemand(), siteData()],
  build: {
    outDir: "dist/site",
    license: { fileName: LICENCES },
    rolldownOptions: {
      external: PDF_EXTRAS,
      // Chromium then compiles Results while the page loads, and not between a file and its figures.
      output: { postBanner: ({ isEntry }) => (isEntry ? "//# allFunctionsCalledOnLoad" : "") },
    },
  },
  worker: { format: "iife" },
});
