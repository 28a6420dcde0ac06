import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { PUBLIC_RUNS } from "../public-runs/catalogue";

/** Copies each public run's run.json into the site. The development server finds them in the project itself. */
export function publicRuns(): Plugin {
  return {
    name: "public-runs",
    generateBundle(): void {
      for (const { url } of PUBLIC_RUNS) this.emitFile({ type: "asset", fileName: url, source: readFileSync(url) });
    },
  };
}
