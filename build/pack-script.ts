import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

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
export function packScript(): Plugin {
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
