// Builds the package on install. It is plain JavaScript, since it may run before any tool is there.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: "inherit" });

// npm passes --global on to the install that should fetch a git dependency's tools, which then fetches none.
if (!existsSync("node_modules/vite")) run("npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit");
run("npm run --global=false --prefix=. build");
