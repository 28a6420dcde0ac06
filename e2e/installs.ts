// Installs the package from `npm pack` and from a git URL as the manual says, outside the checkout, and runs every command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "./support/serve-run";

const work = mkdtempSync(join(tmpdir(), "timertrap-installs-"));
// Without this checkout's tools, which a user would not have either.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.endsWith(".bin"))
  .join(delimiter);
const env = { ...process.env, PATH };
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** A repository of the working tree as it is, with nothing built and nothing installed. */
function copyProject() {
  const source = join(work, "source");
  const paths = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter((path) => path && existsSync(path))) cpSync(path, join(source, path));
  run(source, "git", "init", "-q");
  run(source, "git", "add", ".");
  run(source, "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Test");
  return source;
}

async function runEveryCommand(folder) {
  const bin = join(folder, "bin", "timertrap");
  const timertrap = (...args) => run(folder, bin, ...args);
  for (const sample of ["registered", "arm"])
    cpSync(`sample-runs/${sample}`, join(folder, sample), { recursive: true });

  assert.equal(timertrap("--version").trim(), version);
  assert.equal(JSON.parse(timertrap("report", "registered", "--json")).protocol.status, "registered");
  assert.match(timertrap("inspect", "registered"), /episodes\.csv/);
  assert.ok(JSON.parse(timertrap("onsets", "arm", "--json")).some(({ kind }) => kind === "slip"));

  mkdirSync(join(folder, "new"));
  writeFileSync(join(folder, "new/protocol.json"), '{"format": 1}');
  const digest = timertrap("lock", "new/protocol.json").trim();
  timertrap("start", "new");
  assert.equal(JSON.parse(readFileSync(join(folder, "new/run.json"), "utf8")).protocolDigest, digest);

  for (const output of ["run.zip", "run.html", "site/"]) timertrap("export", "registered", "-o", output);
  assert.ok(JSON.parse(timertrap("verify", "run.zip", "--require-registered", "--json")).verified);
  for (const page of ["run.html", "site/app.html"]) assert.ok(readFileSync(join(folder, page)).length > 500_000);

  const server = await serve([bin], join(folder, "registered"));
  try {
    assert.match(await (await fetch(server.url)).text(), /id="root"/);
    assert.equal((await fetch(server.runUrl)).status, 200);
  } finally {
    await server.stop();
  }
}

/** The arguments that the manual gives npm, with this repository for its address. */
function documented(verb, url) {
  const [, line] = new RegExp(`\`npm (${verb} [^\`]*git\\+https[^\`]*)\``).exec(
    readFileSync("docs/command.md", "utf8"),
  );
  return line.split(" ").map((word) => (word.startsWith("git+") ? url : word));
}

async function check(name, ...spec) {
  const folder = join(work, name);
  mkdirSync(folder);
  run(folder, "npm", ...spec, "--prefix", folder, "--no-audit", "--prefer-offline");
  await runEveryCommand(folder);
  console.log(`installed from ${name}: every command works`);
}

try {
  const source = copyProject();
  const url = `git+${pathToFileURL(source)}`;
  await check("git", ...documented("install", url));
  const once = documented("exec", url).map((word) => (word === "RUN" ? resolve("sample-runs/registered") : word));
  assert.match(run(work, "npm", "--no-audit", "--prefer-offline", ...once), /Protocol: registered/);
  console.log(`run once from git, on npm ${run(work, "npm", "--version").trim()}`);
  run(source, "npm", "ci", "--ignore-scripts", "--no-audit", "--prefer-offline");
  run(source, "npm", "pack", "--pack-destination", work);
  // The installed command must not be able to lean on the project's files or libraries.
  rmSync(source, { recursive: true });
  await check("tarball", "install", "--global", join(work, `timertrap-${version}.tgz`));
} finally {
  rmSync(work, { recursive: true, force: true });
}
