import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, watch } from "node:fs";
import { expect, test } from "vitest";
import { COMMAND, sample, workspace } from "./testing/run-command";

const posix = test.skipIf(process.platform === "win32");

/** A limit on a file's size stands in for a full disk: either takes a part of a write, and refuses the next. */
function onFullDisk(folder, line) {
  const script = `trap '' XFSZ; ulimit -f 2; "$0" "$1" ${line}`;
  return spawnSync("sh", ["-c", script, process.execPath, COMMAND, sample("registered")], {
    cwd: folder,
    encoding: "utf8",
  });
}

posix("a report that a full disk cuts short fails", () => {
  const { status, stderr } = onFullDisk(workspace().folder, 'report "$2" --json > report.json');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^The output could not be written/)]);
});

posix("an export that does not fit leaves nothing, and the old file as it was", () => {
  const { folder, read } = workspace({ "run.zip": "old" });
  const { status, stderr } = onFullDisk(folder, 'export "$2" -o run.zip --force');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/could not be written/)]);
  expect([readdirSync(folder), read("run.zip")]).toEqual([["run.zip"], "old"]);
});

posix.each(["SIGTERM", "SIGHUP", "SIGKILL"])(
  "an export that is ended by %s as it writes hides no file",
  async (signal) => {
    const { at, write } = workspace();
    write("site/keep.txt", "");
    const child = spawn(process.execPath, [COMMAND, "export", sample("arm"), "--videos", "all", "-o", at("site")]);
    const watcher = watch(at("site"), () => child.kill(signal));
    await once(child, "exit");
    watcher.close();
    const left = readdirSync(at("site"), { recursive: true });
    expect(left.filter((path) => /(^|\/)\./.test(path))).toEqual([]);
    if (signal === "SIGKILL") return;
    expect(left.filter((path) => path.endsWith(".unfinished"))).toEqual([]);
    expect(left).toContain("index.html");
  },
);
