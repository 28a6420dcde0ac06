import type { Plugin } from "vite";
import * as z from "zod";
import { protocolSchema } from "../src/protocol/schema";
import { manifestSchema } from "../src/run/manifest";

const SCHEMAS = new Map<string, z.ZodType>([
  ["schemas/run.schema.json", manifestSchema],
  ["schemas/protocol.schema.json", protocolSchema],
]);

/** Draft 7 is what editors understand in full. */
const written = (schema: z.ZodType): string =>
  JSON.stringify(z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" }), null, 2);

/** Serves JSON Schemas made from the very validators, so that the two cannot drift apart. */
export function schemas(): Plugin {
  return {
    name: "schemas",
    configureServer({ middlewares }) {
      for (const [path, schema] of SCHEMAS) {
        middlewares.use(`/${path}`, (_, response) =>
          response.setHeader("Content-Type", "application/json").end(written(schema)),
        );
      }
    },
    generateBundle() {
      for (const [fileName, schema] of SCHEMAS) this.emitFile({ type: "asset", fileName, source: written(schema) });
    },
  };
}
