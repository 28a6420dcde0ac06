import type { Plugin } from "vite";
import { contentPolicy } from "../src/export/content-policy";

/** For builds only: the development server injects scripts and styles of its own. */
export function sitePolicy(): Plugin {
  const content = contentPolicy({ script: "'self'", style: "'self'", worker: "'self'" });
  return {
    name: "content-policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}
