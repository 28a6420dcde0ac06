import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

/** The built command: `npm test` builds it first. */
export const COMMAND = resolve(JSON.parse(readFileSync("package.json", "utf8")).bin.timertrap);
export const sample = (folder) => resolve("sample-runs", folder);

/** A temporary folder with these files, from { path: text or JSON }, in which the command runs. */
export function workspace(contents = {}) {
  const folder = mkdtempSync(join(tmpdir(), "timertrap-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (path) => join(folder, path);
  const write = (path, content) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content.constructor === Object ? JSON.stringify(content) : content);
  };
  for (const [path, content] of Object.entries(contents)) write(path, content);
  return {
    folder,
    at,
    write,
    read: (path) => readFileSync(at(path), "utf8"),
    timertrap: (...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, encoding: "utf8" }),
  };
}
