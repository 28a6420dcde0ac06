import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import type { InlineConfig, Plugin } from "vite";
import { APP_FILES } from "../src/export/app";
import { leftOut, PDF_EXTRAS, STUDENT_T } from "./stand-ins";

/** A script that unpacks the code and runs it. It begins with the code's hash, for the page's content policy. */
function packed(code: string): string {
  return `/*'sha256-${createHash("sha256").update(code).digest("base64")}'*/
const packed = atob("${gzipSync(code, { level: 9 }).toString("base64")}");
const bytes = new Uint8Array(packed.length);
for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
const text = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
`;
}

/** Packed, the app takes under half the room in an exported file, and holds nothing that could end its element. */
function packScript(): Plugin {
  return {
    name: "pack-script",
    generateBundle: {
      order: "post",
      handler(_, bundle): void {
        for (const file of Object.values(bundle)) if (file.type === "chunk") file.code = packed(file.code);
      },
    },
  };
}

const SITE = "dist/site";

/** The whole app as one script and one style sheet, which exports carry inside them. */
export const standaloneConfig: InlineConfig = {
  configFile: false,
  mode: "standalone",
  publicDir: false,
  plugins: [react(), packScript()],
  resolve: {
    alias: [
      leftOut("./helper?worker"),
      // From file://, only an inlined classic worker runs.
      { find: /\?worker$/, replacement: "?worker&inline" },
      // An exported page may not run WebAssembly.
      leftOut("zstddec"),
      STUDENT_T,
    ],
  },
  worker: { format: "iife" },
  build: {
    outDir: SITE,
    emptyOutDir: false,
    cssCodeSplit: false,
    modulePreload: false,
    assetsInlineLimit: Number.POSITIVE_INFINITY,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      input: "src/main.tsx",
      external: PDF_EXTRAS,
      output: { codeSplitting: false, entryFileNames: APP_FILES.script, assetFileNames: APP_FILES.style },
    },
  },
};

/** The development server has no bundle to export, so it builds one when first asked. */
export function standaloneOnDemand(): Plugin {
  let built: Promise<unknown> | undefined;
  const build = () =>
    promisify(execFile)(process.execPath, ["--import", "tsx", "build/build.ts", "standalone"], {
      env: { ...process.env, NODE_ENV: "production" },
    });
  return {
    name: "standalone-on-demand",
    watchChange() {
      built = undefined;
    },
    configureServer(server) {
      for (const path of Object.values(APP_FILES)) {
        server.middlewares.use(`/${path}`, (_request, response, next) => {
          built ??= build();
          built.then(() => readFile(`${SITE}/${path}`)).then((bytes) => response.end(bytes), next);
        });
      }
    },
  };
}
