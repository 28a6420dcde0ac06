import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs `timertrap open` until `stop`, which gives its exit code after Ctrl-C. */
export async function serve([command, ...first], ...paths) {
  const child = spawn(command, [...first, "open", ...paths, "--no-browser"], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [printed] = await Promise.race([once(child.stdout, "data"), exited]);
  const [url] = /http:\S+/.exec(printed) ?? [];
  if (!url) throw new Error(`timertrap open gave no address, but ${printed}`);
  return {
    url,
    runUrl: new URL(url.split("#run=")[1], url).href,
    async stop() {
      child.kill("SIGINT");
      return (await exited)[0];
    },
  };
}
