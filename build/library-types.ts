import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";

const FOLDER = "dist/types";
const IMPORTED = /(?<=\bfrom |\bimport\(|^import )"([^"]+)"/gm;

/**
 * The declarations that the library's entry point reaches. Imports get endings, which Node's resolution needs. The types
 * of run.json are inferred by zod, so its declarations come along, and the package still has no dependencies.
 */
export function writeDeclarations(): void {
  const emitted = mkdtempSync(join(tmpdir(), "timertrap-types-"));
  const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--rootDir", "."];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags, "--outDir", emitted], {
    stdio: "inherit",
  });
  rmSync(FOLDER, { recursive: true, force: true });
  const modules = new Set(["library/index"]);
  for (const module of modules) {
    const folder = posix.dirname(module);
    const path = join(module.startsWith("zod/") ? "node_modules" : join(emitted, "src"), `${module}.d.ts`);
    const text = readFileSync(path, "utf8").replace(IMPORTED, (quoted, name: string) => {
      if (name !== "zod" && !name.startsWith(".")) return quoted;
      const target = name === "zod" ? "zod/index" : posix.join(folder, name.replace(/\.js$/, ""));
      modules.add(target);
      return `"./${posix.relative(folder, target)}.js"`;
    });
    mkdirSync(join(FOLDER, folder), { recursive: true });
    writeFileSync(join(FOLDER, `${module}.d.ts`), text);
  }
  rmSync(emitted, { recursive: true });
}
