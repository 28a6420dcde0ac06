import { readdirSync, readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import type { Plugin } from "vite";
import * as z from "zod";
import { PUBLIC_RUNS, PUBLIC_STUDY } from "../public-runs/catalogue";
import { SAMPLE_STUDY, SAMPLES } from "../sample-runs/catalogue";
import { contentPolicy } from "../src/export/app";
import { protocolSchema } from "../src/protocol/schema";
import { manifestSchema } from "../src/run/manifest";
import { studySchema } from "../src/run/study-file";
import { thresholdFileSchema } from "../src/run/threshold-file";

/** Made from the validators themselves, so that the two cannot drift apart. Editors understand draft 7 in full. */
const jsonSchema = (schema: z.ZodType): string =>
  JSON.stringify(z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" }), null, 2);

/** What the site holds besides the app, by path. Each is read only when it is asked for. */
function siteFiles(): Map<string, () => string | Uint8Array> {
  const files = new Map<string, () => string | Uint8Array>([
    ["schemas/run.schema.json", () => jsonSchema(manifestSchema)],
    ["schemas/protocol.schema.json", () => jsonSchema(protocolSchema)],
    ["schemas/study.schema.json", () => jsonSchema(studySchema)],
    ["schemas/threshold.schema.json", () => jsonSchema(thresholdFileSchema)],
  ]);
  for (const { url } of [...PUBLIC_RUNS, PUBLIC_STUDY]) files.set(url, () => readFileSync(url));
  for (const { folder } of [...SAMPLES, SAMPLE_STUDY]) {
    const names = readdirSync(`sample-runs/${folder}`, { recursive: true, encoding: "utf8" });
    for (const name of names.filter((own) => statSync(`sample-runs/${folder}/${own}`).isFile())) {
      files.set(`samples/${folder}/${name.replaceAll(sep, "/")}`, () => readFileSync(`sample-runs/${folder}/${name}`));
    }
  }
  return files;
}

/** Serves the samples, the public runs' manifests and the JSON Schemas, in development and in the built site. */
export function siteData(): Plugin {
  return {
    name: "site-data",
    configureServer({ middlewares }): void {
      middlewares.use(({ url = "" }, response, next) => {
        const path = url.slice(1).split("?")[0].replaceAll("%20", " ");
        const read = siteFiles().get(path);
        // Vite would answer for a missing sample with the start page.
        if (!read && !/^(?:samples\/|public-runs\/.*\.(?:json|csv)$)/.test(path)) return next();
        response.writeHead(read ? 200 : 404, path.endsWith(".json") ? { "Content-Type": "application/json" } : {});
        response.end(read?.());
      });
    },
    generateBundle(): void {
      for (const [fileName, read] of siteFiles()) this.emitFile({ type: "asset", fileName, source: read() });
    },
  };
}

/** For builds only: the development server injects scripts and styles of its own. */
export function sitePolicy(): Plugin {
  const content = contentPolicy({ script: "'self'", style: "'self'", worker: "'self'" });
  return {
    name: "content-policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}

/** With this first line, Chromium compiles Results while the page loads, and not between a file and its figures. */
export function compiledEarly(): Plugin {
  return {
    name: "compiled-early",
    generateBundle: {
      order: "post",
      handler(_, bundle): void {
        for (const file of Object.values(bundle))
          if (file.type === "chunk" && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      },
    },
  };
}
