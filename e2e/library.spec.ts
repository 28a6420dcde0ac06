// The package as `npm pack` makes it, installed outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { build, preview } from "vite";
import { commandReport, expect, filesIn, test } from "./support/page";

test.describe.configure({ mode: "serial" });

const RUN = "sample-runs/tabletop";
const EXAMPLES = [...readFileSync("docs/library.md", "utf8").matchAll(/^```ts\n(.*?)^```/gms)]
  .map(([, block]) => block)
  .join("\n");

let project = "";
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe" });

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "timertrap-library-"));
  // From a copy with no scripts, since packing the checkout would build it again under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  mkdirSync(join(project, "source"));
  write("source/package.json", JSON.stringify(manifest));
  cpSync("dist", join(project, "source/dist"), { recursive: true });
  write("source/dist/timertrap.whl", "");
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", "./source").trim()}`);
  rmSync(join(project, "source"), { recursive: true });
  cpSync("sample-runs", join(project, "sample-runs"), { recursive: true });
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the tarball brings no wheel and no other package", () => {
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["timertrap"]);
  expect(existsSync(join(project, "node_modules/timertrap/dist/timertrap.whl"))).toBe(false);
});

test("the manual's examples run in Node, and give the command's figure", () => {
  write("examples.js", EXAMPLES);
  const [first] = run(process.execPath, "examples.js").split("\n");
  expect(Number(stripVTControlCharacters(first))).toBe(commandReport(RUN).monitors.forecaster.ranking.auc);
});

for (const resolution of ["nodenext", "bundler"]) {
  test(`the declarations stand alone and catch mistakes, as ${resolution} resolves them`, () => {
    const mistakes = [
      'report("run", { alfa: 0.1 })',
      'report("run", { columns: { tiem: "t" } })',
      'report("run", { padding: "zeros" })',
      '(await report("run")).monitors.risk.ranking.auc.toFixed()',
    ];
    write("typed.ts", [EXAMPLES, ...mistakes.map((line) => `// @ts-expect-error\n${line};`)].join("\n"));
    const module = resolution === "bundler" ? "esnext" : resolution;
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module, "--moduleResolution", resolution];
    expect(run(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "typed.ts")).toBe("");
  });
}

test("threads run nothing of the caller's, and end with the call", () => {
  const rows = Array.from({ length: 400_000 }, (_, row) => {
    const episode = Math.floor(row / 100);
    return `lift,${episode},${row % 100},${episode % 2},${Math.sin(row)}\n`;
  });
  write("large.csv", `task,episode,time,success,risk\n${rows.join("")}`);
  write("preload.cjs", 'require("node:fs").appendFileSync("started.txt", "preload ");');
  write(
    "large.js",
    `import { appendFileSync } from "node:fs";
    import { report } from "timertrap";
    appendFileSync("started.txt", "script");
    let threads = 0;
    process.on("worker", () => threads++);
    console.log(JSON.stringify([(await report("large.csv")).counts.episodes, threads > 0]));`,
  );
  expect(JSON.parse(run(process.execPath, "--require", "./preload.cjs", "large.js"))).toEqual([4000, true]);
  expect(readFileSync(join(project, "started.txt"), "utf8")).toBe("preload script");
});

test("bundled into a page, it reads files, addresses and columns, and its export opens", async ({ page }) => {
  write("index.html", '<input type="file" multiple><script type="module" src="./page.js"></script>');
  write("page.js", 'import * as timertrap from "timertrap"; globalThis.timertrap = timertrap;');
  const config = { root: project, configFile: false, logLevel: "error", publicDir: "sample-runs", appType: "mpa" };
  await build(config);
  const server = await preview({ ...config, preview: { port: 0 } });
  await page.goto(server.resolvedUrls.local[0]);
  await page.locator("input").setInputFiles(filesIn(RUN));
  const { aucs, html, charts } = await page.evaluate(async () => {
    const { report, exportAs, figures } = globalThis.timertrap;
    const { files } = document.querySelector("input");
    const columns = { episode: [1, 1, 2, 2], time: [0, 1, 0, 1], success: [1, 1, 0, 0], forecaster: [1, 2, 1, 3] };
    const reports = await Promise.all([files, "tabletop/run.json", { columns }].map((source) => report(source)));
    return {
      aucs: reports.map(({ monitors }) => monitors.forecaster.ranking.auc),
      charts: [...(await figures(files, { monitor: "forecaster" })).keys()],
      html: new TextDecoder().decode(await exportAs("html", files)),
    };
  });
  await server.close();
  const { auc } = commandReport(RUN).monitors.forecaster.ranking;
  expect(aucs).toEqual([auc, auc, 1]);
  expect(charts).toContainEqual(expect.stringMatching(/\.pdf$/));
  write("result.html", html);
  await page.goto(pathToFileURL(join(project, "result.html")).href);
  await expect(page.getByTestId("ranking-auc")).toHaveText(auc.toFixed(3));
});
