import { readFileSync, writeFileSync } from "node:fs";

export const LICENCES = "licences.md";

/**
 * Gives each folder the licences of all. Vite's list for a build lacks the font, which is no package, and what only a
 * worker or an embedded app uses.
 */
export function completeLicences(folders: string[]): void {
  const lists = folders.map((folder) => readFileSync(`${folder}/${LICENCES}`, "utf8").split(/^(?=## \S+ - \d)/m));
  const packages = new Set(lists.flatMap(([, ...sections]) => sections.map((section) => section.trim())));
  const font = `## Arimo - 1.341 (OFL-1.1)\n\n${readFileSync("src/figures/font/OFL.txt", "utf8").trim()}`;
  const text = [lists[0][0].trim(), ...[...packages.add(font)].sort()].join("\n\n");
  for (const folder of folders) writeFileSync(`${folder}/${LICENCES}`, `${text}\n`);
}
