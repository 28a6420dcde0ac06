import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./chromium";

const run = (command) => spawnSync(command, { shell: true, stdio: "inherit" });

if (!findChromium() && existsSync("/etc/debian_version")) {
  const asRoot = process.getuid?.() === 0 ? "" : "sudo -n ";
  run(`${asRoot}apt-get update -qq && ${asRoot}apt-get install -y -qq chromium`);
}
if (!findChromium()) run("npx playwright install chromium");
if (!findChromium()) {
  console.error("No Chromium or Chrome was found, and none could be installed. Set CHROMIUM_PATH to one.");
  process.exit(1);
}
