import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { parseSync } from "vite";
import { expect, test } from "vitest";
import { LAYERS, PLATFORM_PACKAGES } from "./layers";

const read = (path) => readFileSync(path, "utf8");
const layerOf = (module) => module.split("/")[0];

/** What a file imports, for types too: a package's name, or `./` and a path inside `src`. */
function importsOf(path) {
  const source = read(`src/${path}`);
  const { staticImports, staticExports, dynamicImports } = parseSync(path, source).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ].map((name) => (name.startsWith(".") ? `./${posix.join(posix.dirname(path), name)}` : name));
}

const IMPORTS = new Map(
  readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\/.*\.tsx?$/.test(path) && !/\.test\.|\/testing\//.test(path))
    .map((path) => [path.replace(/(\/index)?\.tsx?$/, ""), importsOf(path)]),
);

function mayImport(layer, name) {
  const { uses, platform } = LAYERS[layer];
  if (!name.startsWith("./")) return !PLATFORM_PACKAGES.test(name) || platform?.test(name);
  const module = name.slice("./".length);
  // Outside `src` lie only data: the version, and the lists of runs that the start page offers.
  if (module.startsWith("../")) return /(package\.json|catalogue)$/.test(module);
  return [layer, ...uses].some((used) => used === layerOf(module) || used === module);
}

test("every folder is a layer, and uses only lower ones", () => {
  const names = Object.keys(LAYERS);
  expect(new Set([...IMPORTS.keys()].map(layerOf))).toEqual(new Set(names));
  for (const [height, name] of names.entries()) {
    expect(names.slice(0, height)).toEqual(expect.arrayContaining(LAYERS[name].uses.map(layerOf)));
  }
});

test("every file imports only what its layer may", () => {
  const breaches = [...IMPORTS].flatMap(([module, names]) =>
    names.filter((name) => !mayImport(layerOf(module), name)).map((name) => `${module} imports ${name}`),
  );
  expect(breaches).toEqual([]);
});

test("no files import each other in a circle", () => {
  const cycles = [];
  const cleared = new Set();
  const visit = (module, trail) => {
    if (trail.includes(module)) cycles.push([...trail.slice(trail.indexOf(module)), module].join(" → "));
    if (trail.includes(module) || cleared.has(module)) return;
    for (const name of IMPORTS.get(module) ?? []) if (name.startsWith("./")) visit(name.slice(2), [...trail, module]);
    cleared.add(module);
  };
  for (const module of IMPORTS.keys()) visit(module, []);
  expect(cycles).toEqual([]);
});

test("the linter denies the globals of browser and Node to the layers that run in both", () => {
  const portable = Object.keys(LAYERS).filter((name) => !LAYERS[name].platform);
  expect(JSON.parse(read("biome.json")).overrides[0].includes[0]).toBe(`src/{${portable.join()}}/**`);
});

test("the architecture page lists the layers in their order", () => {
  const [, table] = read("docs/architecture.md").match(/^\| Layer .*\n.*\n((?:\|.*\n)+)/m);
  expect(Array.from(table.matchAll(/^\| `(\w+)`/gm), ([, name]) => name)).toEqual(Object.keys(LAYERS));
});
