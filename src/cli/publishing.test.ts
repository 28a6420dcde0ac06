import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { COMMAND, sample, workspace } from "./testing/run-command";

const FIXTURES = resolve("src/export/fixtures");
const log = (split) =>
  `episode,split,ok,time,risk\n1,${split},1,0,1\n1,${split},1,1,2\n2,${split},0,0,3\n2,${split},0,1,1\n2,${split},0,2,1\n`;
const MANIFEST = { format: 1, columns: { success: "ok" }, monitors: [{ name: "risk" }], files: ["cal.csv", "log.csv"] };
const refusal = (message) => ({ status: 1, stderr: expect.stringMatching(message) });

describe("from a lock to a verified run", () => {
  const fresh = () => workspace({ "run/protocol.json": { format: 1, alpha: 0.2 }, "run/run.json": MANIFEST });

  test("lock, start, run the suite, verify", () => {
    const { timertrap, read, write } = fresh();
    expect(timertrap("start", "run")).toMatchObject(refusal(/not locked/));
    const digest = timertrap("lock", "run/protocol.json").stdout.trim();
    expect(JSON.parse(read("run/protocol.json"))).toMatchObject({
      alpha: 0.2,
      rule: "auto",
      columns: { success: "ok" },
    });
    expect(timertrap("lock", "run")).toMatchObject(refusal(/already locked/));

    write("run/cal.csv", log("calibration"));
    expect(timertrap("start", "run")).toMatchObject({ status: 0 });
    const started = JSON.parse(read("run/run.json"));
    expect(started).toEqual({
      ...MANIFEST,
      calibrationEpisodes: 2,
      protocolDigest: digest,
      openedAt: expect.stringMatching(/Z$/),
    });
    expect(timertrap("start", "run")).toMatchObject(refusal(/already started/));

    write("run/log.csv", log("test"));
    const claim = (value) => write("run/run.json", { ...started, claims: [{ monitor: "risk", metric: "auc", value }] });
    claim("1.00");
    expect(timertrap("verify", "run")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/: registered.*reproduces/s),
    });
    claim("0.99");
    expect(timertrap("verify", "run")).toMatchObject(refusal(/1 claim did not reproduce/));
    claim("1");
    write("run/protocol.json", read("run/protocol.json").replace("0.2", "0.25"));
    expect(timertrap("verify", "run")).toMatchObject(refusal(/status is mismatch/));
  });

  test.each([
    ["log.csv", log("test"), /already holds test episodes/],
    ["unlisted.csv", log("test"), /already holds test episodes/],
    ["log.csv", `${log("test")}3,test`, /cannot be read, so they may hold test episodes/],
  ])("start refuses a folder with %s, and leaves run.json alone", (path, content, message) => {
    const { timertrap, read, write } = fresh();
    timertrap("lock", "run");
    write(`run/${path}`, content);
    expect(timertrap("start", "run")).toMatchObject(refusal(message));
    expect(JSON.parse(read("run/run.json"))).toEqual(MANIFEST);
  });

  test.each([
    ['{"format": 1, "alpha": 0.', /protocol.json/],
    ['{"format": 2}', /newer timertrap/],
    ['{"format": 1, "windows": "whole"}', /"windows" is unknown/],
  ])("lock refuses %s and leaves it alone", (text, message) => {
    const { timertrap, read } = workspace({ "protocol.json": text });
    expect(timertrap("lock", "protocol.json")).toMatchObject(refusal(message));
    expect(read("protocol.json")).toBe(text);
  });

  test("an unregistered run verifies, unless registration is required", () => {
    const { timertrap } = workspace();
    expect(timertrap("verify", sample("drift")).status).toBe(0);
    expect(timertrap("verify", sample("drift"), "--require-registered")).toMatchObject(refusal(/unregistered/));
    expect(timertrap("verify", sample("registered"), "--require-registered").status).toBe(0);
  });
});

describe("export", () => {
  test.each([
    ["run.zip", "run.zip"],
    ["run.html", "run.html"],
    ["site/", "site/app.html"],
  ])("%s replaces nothing without --force", (output, taken) => {
    const { timertrap, read, at } = workspace({ [taken]: "mine" });
    expect(timertrap("export", sample("registered"), "-o", output)).toMatchObject(refusal(/exists.*--force/));
    expect([read(taken), readdirSync(at(`${taken}/..`)).length]).toEqual(["mine", 1]);
    expect(timertrap("export", sample("registered"), "-o", output, "--force").status).toBe(0);
    expect(read(taken)).not.toBe("mine");
  });

  test.skipIf(process.platform === "win32").each(["run.html", "new/site/"])(
    "a failed write of %s leaves no trace",
    (output) => {
      const { folder, read } = workspace({ "run.html": "mine" });
      const command = [process.execPath, COMMAND, "export", sample("registered"), "-o", output, "--force"];
      const limited = spawnSync("sh", ["-c", 'ulimit -f 400; exec "$@"', "sh", ...command], {
        cwd: folder,
        encoding: "utf8",
      });
      expect(limited).toMatchObject(refusal(/could not be written/));
      expect([readdirSync(folder), read("run.html")]).toEqual([["run.html"], "mine"]);
    },
  );
});

describe("files of format 1, frozen", () => {
  const bundle = () => readFileSync(`${FIXTURES}/bundle-v1.zip`);

  test("the bundle still verifies, as registered", () => {
    const { status, stdout } = workspace().timertrap("verify", `${FIXTURES}/bundle-v1.zip`, "--json");
    const { protocol, claims, primary } = JSON.parse(stdout);
    expect([status, protocol.status, claims.length, primary.verdict]).toEqual([0, "registered", 3, "better"]);
  });

  test("the locked protocol still has its digest", () => {
    const { timertrap, read } = workspace({ "protocol.json": readFileSync(`${FIXTURES}/protocol-v1.json`) });
    expect(timertrap("start", ".").status).toBe(0);
    expect(JSON.parse(read("run.json")).protocolDigest).toBe(
      "sha256:f5bfd467d77e05c906cafdfff37f38ca4602d849fbe349ef780cdb4eb4120307",
    );
  });

  test.each([
    ["cut off", () => bundle().subarray(0, -60), /run.zip/],
    ["newer", () => zipSync({ ...unzipSync(bundle()), "run.json": strToU8('{"format": 2}') }), /newer timertrap/],
    [
      "short of a table",
      () => zipSync(unzipSync(bundle(), { filter: ({ name }) => name !== "steps.csv" })),
      /steps.csv/,
    ],
  ])("a bundle that is %s is refused", (_, bytes, message) => {
    expect(workspace({ "run.zip": bytes() }).timertrap("report", "run.zip")).toMatchObject({
      ...refusal(message),
      stdout: "",
    });
  });
});
