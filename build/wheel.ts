// Packs python/src with the built command and page. A wheel is only a zip, so this needs no Python and no network.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { zipSync } from "fflate";
import Papa from "papaparse";
import { parse } from "smol-toml";
import { description, license, version } from "../package.json";
import type { Files } from "../src/export/zip";

interface Project {
  name: string;
  "requires-python": string;
  dependencies: string[];
  scripts: Record<string, string>;
}

const { project } = parse(readFileSync("python/pyproject.toml", "utf8")) as unknown as { project: Project };
const about = `${project.name}-${version}.dist-info`;
const files: Files = new Map();

function addFolder(from: string, to: string): void {
  for (const path of readdirSync(from, { recursive: true, encoding: "utf8" }).sort()) {
    if (path.includes("__pycache__") || !statSync(`${from}/${path}`).isFile()) continue;
    files.set(`${to}/${path.replaceAll(sep, "/")}`, readFileSync(`${from}/${path}`));
  }
}

const addLines = (path: string, lines: string[]): void => void files.set(path, Buffer.from(`${lines.join("\n")}\n`));

addFolder("python/src/timertrap", "timertrap");
for (const part of ["cli", "site"]) addFolder(`dist/${part}`, `timertrap/_built/${part}`);
addLines("timertrap/_built/package.json", ['{ "type": "module" }']);

files.set(`${about}/licenses/LICENSE`, readFileSync("LICENSE"));
addLines(`${about}/METADATA`, [
  "Metadata-Version: 2.4",
  `Name: ${project.name}`,
  `Version: ${version}`,
  `Summary: ${description}`,
  `License-Expression: ${license}`,
  "License-File: LICENSE",
  `Requires-Python: ${project["requires-python"]}`,
  ...project.dependencies.map((dependency) => `Requires-Dist: ${dependency}`),
  "Description-Content-Type: text/markdown",
  "",
  readFileSync("docs/python.md", "utf8"),
]);
addLines(`${about}/WHEEL`, [
  "Wheel-Version: 1.0",
  "Generator: timertrap",
  "Root-Is-Purelib: true",
  "Tag: py3-none-any",
]);
addLines(`${about}/entry_points.txt`, [
  "[console_scripts]",
  ...Object.entries(project.scripts).map((entry) => entry.join(" = ")),
]);
const records = [...files].map(([path, bytes]) => [
  path,
  `sha256=${createHash("sha256").update(bytes).digest("base64url")}`,
  bytes.length,
]);
addLines(`${about}/RECORD`, [Papa.unparse([...records, [`${about}/RECORD`, "", ""]], { newline: "\n" })]);

const wheel = `dist/${project.name}-${version}-py3-none-any.whl`;
writeFileSync(wheel, zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0, 1) }));
console.log(wheel);
