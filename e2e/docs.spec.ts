import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { protocolSchema } from "../src/protocol/schema";
import { manifestSchema } from "../src/run/manifest";
import { studySchema } from "../src/run/study-file";
import { thresholdFileSchema } from "../src/run/threshold-file";
import { COMMAND } from "./support/exports";
import { commandReport, expect, test } from "./support/page";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "sample-runs/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));

const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);

const anchorsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

for (const path of PAGES) {
  const text = readFileSync(path, "utf8");

  test(`${path}: its commands run, its examples and tables are valid and its links lead somewhere`, async ({
    browserName: _,
  }, info) => {
    const cwd = info.outputPath();
    cpSync("sample-runs", join(cwd, "sample-runs"), { recursive: true });
    const lines = blocksOf(text, "sh").flatMap((block) => block.split("\n"));
    for (const line of lines.filter((line) => /^(npx )?timertrap /.test(line))) {
      const command = line
        .replace(/^(npx )?timertrap/, `"${process.execPath}" "${resolve(COMMAND)}"`)
        .replace(/ +#.*/, "");
      expect(() => execSync(command, { cwd, stdio: "pipe" }), line).not.toThrow();
    }
    for (const [, name] of text.matchAll(/npm run (?:-s )?([\w:]+)/g)) expect(scripts).toHaveProperty([name]);
    for (const [, script] of text.matchAll(/npx tsx (\S+\.ts)/g)) expect(existsSync(script), script).toBe(true);

    for (const example of blocksOf(text, "json").map((block) => JSON.parse(block))) {
      expect(
        [manifestSchema, thresholdFileSchema, protocolSchema, studySchema].some(
          (schema) => schema.safeParse(example).success,
        ),
        JSON.stringify(example),
      ).toBe(true);
    }

    for (const [table] of text.matchAll(/(?:^\|.*\n)+/gm)) {
      const [header, ...rows] = table.trim().split("\n");
      for (const row of rows) expect(row.split("|").length, row).toBe(header.split("|").length);
    }

    for (const [link, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      expect(existsSync(target), link).toBe(true);
      if (anchor) expect(anchorsOf(target), link).toContain(anchor);
    }
  });
}

test("the README quotes what the command says of the real run", () => {
  const run = "../shared/real-runs/pi0-libero-10";
  test.skip(!existsSync(run), "The public logs are not part of the project.");
  const readme = readFileSync("README.md", "utf8")
    .replace(/^>|\*\*/gm, "")
    .replace(/\s+/g, " ");
  const { stac, timer } = commandReport(run).monitors;
  for (const { finding, text } of Object.values(stac.answer).filter(Boolean))
    expect(readme).toContain(`${finding}. ${text}`);
  const [ofTimer, ofStac] = [timer, stac].map(({ ladder }) => ladder.pooledWhole.toFixed(3));
  expect(readme).toContain(`a timer ${ofTimer} and the monitor \`stac\` ${ofStac}`);
});
