import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { SAMPLES } from "../sample-runs/catalogue";

/** Each sample's files, by their path in the site. */
function sampleFiles(): Map<string, URL> {
  return new Map(
    SAMPLES.flatMap(({ folder }) => {
      const directory = new URL(`../sample-runs/${folder}/`, import.meta.url);
      return readdirSync(directory).map((name) => [`samples/${folder}/${name}`, new URL(name, directory)] as const);
    }),
  );
}

/** Serves each sample at `samples/<folder>/run.json`, in development and in the built site. */
export function samples(): Plugin {
  return {
    name: "timertrap-samples",
    configureServer(server): void {
      server.middlewares.use("/samples", (request, response) => {
        const file = sampleFiles().get(`samples${request.url?.split("?")[0]}`);
        response.statusCode = file ? 200 : 404;
        response.end(file && readFileSync(file));
      });
    },
    generateBundle(): void {
      for (const [fileName, file] of sampleFiles())
        this.emitFile({ type: "asset", fileName, source: readFileSync(file) });
    },
  };
}
