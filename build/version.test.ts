import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { version } from "../package.json";

// The command and the wheel read package.json. These two files cannot.
test("the citation and the lock file state the package's version", () => {
  expect(readFileSync("CITATION.cff", "utf8").split("\n")).toContain(`version: ${version}`);
  expect(JSON.parse(readFileSync("package-lock.json", "utf8")).version).toBe(version);
});
